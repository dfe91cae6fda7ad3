package dev.sluice.engine.postgres;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;
import org.postgresql.core.VisibleBufferedInputStream;

/**
 * The driver's input buffer, made to refuse a message past a size. The driver bounds the rows that it holds, but makes
 * room for an error message of any length, and a query can cause one of a gigabyte. It has no setting for that, and a
 * limit on the socket would sit below TLS and act too late, so this takes the buffer's place by reflection.
 */
final class ReplyLimit extends VisibleBufferedInputStream {
    /** Also the driver's own bound on the rows of a result. */
    static final int BYTES = 4 << 20;

    private static final Field STREAM = field(QueryExecutorBase.class, "pgStream");
    private static final Field INPUT = field(PGStream.class, "pgInput");

    static final class Passed extends IOException {
        private static final long serialVersionUID = 1L;

        Passed() {
            super("The reply is too large");
        }
    }

    private ReplyLimit(InputStream source) {
        super(source, 8192);
        setTimeoutRequested(true);
    }

    /** For an idle session, whose buffer is empty. It does nothing to one that has the limit. */
    static void impose(Connection connection) throws SQLException {
        try {
            Object stream = STREAM.get(connection.unwrap(BaseConnection.class).getQueryExecutor());
            VisibleBufferedInputStream input = (VisibleBufferedInputStream) INPUT.get(stream);
            if (!(input instanceof ReplyLimit)) {
                INPUT.set(stream, new ReplyLimit(input.getWrapped()));
            }
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("The driver's fields were made accessible", impossible);
        }
    }

    @Override
    public boolean ensureBytes(int count, boolean block) throws IOException {
        if (count > BYTES) {
            throw new Passed();
        }
        return super.ensureBytes(count, block);
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException changed) {
            throw new LinkageError("This version of the PostgreSQL driver has no " + name, changed);
        }
    }
}
