package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.ConfigurationException;
import dev.sluice.config.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path directory;

    @Test
    void aFirstStartMakesFilesThatOnlyTheOwnerCanRead() throws IOException {
        open("");
        assertThat(permissions(home())).isEqualTo("rwx------");
        assertThat(permissions(home().resolve("store.db"))).isEqualTo("rw-------");
        assertThat(permissions(home().resolve("secret.key"))).isEqualTo("rw-------");
    }

    @Test
    void aSecretIsReadableAfterARestartAndWithNoOtherKey() throws IOException {
        String stored = open("").secrets().encrypt("hunter2");

        assertThat(open("").secrets().decrypt(stored)).isEqualTo("hunter2");
        assertThat(open(Files.readString(home().resolve("secret.key")))
                        .secrets()
                        .decrypt(stored))
                .isEqualTo("hunter2");
        assertThatThrownBy(() -> open("A".repeat(43) + "="))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("another secret key");
    }

    @Test
    void aTransactionHoldsTheWriteLockFromItsFirstReadToItsEnd() throws SQLException {
        Store store = open("");
        try (Connection pooled = store.connect();
                Connection other = store.connect()) {
            run(other, "PRAGMA busy_timeout = 0");
            pooled.setAutoCommit(false);
            run(pooled, "SELECT 1");
            assertThatThrownBy(() -> run(other, "UPDATE installation SET rows_returned = 1"))
                    .hasMessageContaining("BUSY");

            pooled.commit();
            run(other, "UPDATE installation SET rows_returned = 2");
            run(pooled, "UPDATE installation SET rows_returned = 3");
            pooled.rollback();
            try (Statement statement = other.createStatement();
                    ResultSet row = statement.executeQuery("SELECT rows_returned FROM installation")) {
                assertThat(row.getInt(1)).isEqualTo(2);
            }
        }
    }

    private Path home() {
        return directory.resolve("a home? #1");
    }

    private Store open(String key) {
        return Store.open(Environment.of(Map.of("SLUICE_HOME", home().toString(), "SLUICE_SECRET_KEY", key)));
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
