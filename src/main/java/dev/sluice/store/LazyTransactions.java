package dev.sluice.store;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Holds SQLite's write lock from a transaction's first statement to its end, and no longer.
 *
 * <p>A transaction that reads before it writes fails at once if another wrote in between, so the store begins each
 * with the lock. But the driver begins the next transaction as soon as one ends, and a pool that leaves auto-commit
 * off would then keep the lock on an idle connection.
 */
final class LazyTransactions implements InvocationHandler {
    private final Connection connection;
    private boolean autoCommit = true;
    private boolean begun;

    private LazyTransactions(Connection connection) {
        this.connection = connection;
    }

    static Connection around(Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                LazyTransactions.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                new LazyTransactions(connection));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "getAutoCommit" -> {
                return autoCommit;
            }
            case "setAutoCommit" -> {
                autoCommit = (Boolean) arguments[0];
                if (autoCommit) {
                    end("COMMIT");
                }
            }
            case "commit" -> end("COMMIT");
            case "rollback" -> end("ROLLBACK");
            default -> {
                return forward(method, arguments);
            }
        }
        return null;
    }

    private @Nullable Object forward(Method method, Object[] arguments) throws Throwable {
        if (!autoCommit && !begun && Statement.class.isAssignableFrom(method.getReturnType())) {
            execute("BEGIN IMMEDIATE");
            begun = true;
        }
        try {
            return method.invoke(connection, arguments);
        } catch (InvocationTargetException failure) {
            throw failure.getTargetException();
        }
    }

    private void end(String command) throws SQLException {
        if (begun) {
            // A failed COMMIT can leave the transaction open. A failed ROLLBACK means that SQLite already ended it.
            begun = command.equals("COMMIT");
            execute(command);
            begun = false;
        }
    }

    private void execute(String command) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(command);
        }
    }
}
