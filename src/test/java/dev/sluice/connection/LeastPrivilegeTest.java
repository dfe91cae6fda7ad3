package dev.sluice.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.EngineKind;
import dev.sluice.engine.Caps;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.ReadCheck;
import dev.sluice.testing.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An account that may only read, as a careful DBA would make it. */
class LeastPrivilegeTest {
    private static final String PEOPLE =
            "CREATE TABLE people (id serial, name varchar(9), ssn varchar(9)); INSERT INTO people VALUES (1, 'ann', 'x')";

    @Test
    void postgresReadsThroughAViewOfASchemaThatTheAccountCannotUse() {
        TestDatabase raw = TestDatabase.create(EngineKind.POSTGRESQL).run(PEOPLE, """
                CREATE SCHEMA private; CREATE VIEW private.names AS SELECT name FROM people;
                CREATE VIEW names AS SELECT name FROM private.names;
                CREATE ROLE reader LOGIN PASSWORD 'p'; GRANT SELECT (id, name) ON people TO reader; GRANT SELECT ON names TO reader""");
        assertReads(raw);
    }

    @Test
    void mySqlReadsBesideAFunctionWhoseSourceTheAccountCannotSee() {
        TestDatabase raw = TestDatabase.create(EngineKind.MYSQL);
        raw.run(PEOPLE, """
                CREATE VIEW names AS SELECT name FROM people; CREATE FUNCTION one() RETURNS int DETERMINISTIC RETURN 1;
                CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'p';
                GRANT SELECT, SHOW VIEW, EXECUTE ON %s.* TO reader@'127.0.0.1'""".formatted(raw.schema()));
        assertReads(raw);
    }

    private static void assertReads(TestDatabase raw) {
        ConnectionSettings admin = raw.hiding("people.ssn");
        DatabaseUrl url =
                new DatabaseUrl(raw.engine(), raw.url().address(), raw.url().database(), "reader", "p", Map.of());
        try (Database database = new Database(new ConnectionSettings("reader", url, admin.level(), admin.guard()))) {
            assertThat(database.read(
                                    visibility -> new ReadCheck(visibility).check("SELECT * FROM people, names"),
                                    Caps.of(9))
                            .json())
                    .contains("[[1,\"ann\",\"ann\"]]");
            assertThat(database.engine().ddl(new Lookup(database.confirmed()).relation(null, "people")))
                    .contains("CREATE TABLE");
        }
    }
}
