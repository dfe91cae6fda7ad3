package dev.sluice.store;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What {@code web.xml} hands the server to pool, so that no server needs a data source or a driver set up. */
public final class StoreDataSource implements DataSource {
    @Override
    public Connection getConnection() throws SQLException {
        return Store.current().connect();
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        return getConnection();
    }

    /** WildFly insists on passing a URL. The real one comes from the environment. */
    public void setUrl(String unused) {}

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter unused) {}

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int unused) {}

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger(StoreDataSource.class.getPackageName());
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        return type.cast(this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
