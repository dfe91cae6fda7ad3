package dev.sluice.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseUrlsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://app:pw@db:6432/shop                    | POSTGRESQL | db:6432         | shop     | app     | pw
            Postgres://app@db/shop/                             | POSTGRESQL | db:5432         | shop     | app     |
            postgresql://app:p%40s%2Fs+w@db/my%20shop           | POSTGRESQL | db:5432         | my shop  | app     | p@s/s+w
            postgresql://me@corp:p@s/s?w#d@db/shop              | POSTGRESQL | db:5432         | shop     | me@corp | p@s/s?w#d
            postgresql://app:123/x@db/shop                      | POSTGRESQL | db:5432         | shop     | app     | 123/x
            jdbc:postgresql://a,[::1]:7/shop?user=a@b&password=c | POSTGRESQL | a:5432,[::1]:7 | shop     | a@b     | c
            mariadb://root@my_db                                | MYSQL      | my_db:3306      | ''       | root    |
            jdbc:mysql://db:3307/wp?user=root                   | MYSQL      | db:3307         | wp       | root    |
            sqlite:/data/a b.db                                 | SQLITE     | ''              | /data/a b.db |     |
            sqlite:///data/a.db                                 | SQLITE     | ''              | /data/a.db |       |
            jdbc:sqlite:file:../a.db                            | SQLITE     | ''              | /etc/a.db |        |
            """)
    void readsUrlsAsPeopleWriteThem(
            String url, EngineKind engine, String address, String database, String user, String password) {
        assertThat(parse(url)).isEqualTo(new DatabaseUrl(engine, address, database, user, password, Map.of()));
    }

    @Test
    void keepsOptionsForTheDriver() {
        assertThat(parse("postgresql://db/shop?sslmode=require&options=-c%20a=b")
                        .options())
                .isEqualTo(Map.of("sslmode", "require", "options", "-c a=b"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            oracle://app:hunter2@db/shop         | starts with postgresql://
            db:5432/hunter2                      | starts with postgresql://
            postgresql://app:hunter2@db:port/x   | scheme://user:password@host:port
            postgresql://app:hunter2%zz@db/shop  | write it as %25
            sqlite::memory:                      | names a file
            """)
    void aBadUrlIsExplainedWithoutRepeatingIt(String url, String advice) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(url))
                .withMessageContaining(advice)
                .withMessageNotContaining("hunter2");
    }

    @Test
    void oneDatabaseIsKnownUnderAnotherName() {
        DatabaseUrl store = parse("postgresql://sluice@localhost/sluice");
        assertThat(DatabaseUrls.sameDatabase(store, parse("jdbc:postgresql://127.0.0.1:5432/?user=sluice")))
                .isTrue();
        assertThat(DatabaseUrls.sameDatabase(store, parse("postgresql://sluice@localhost/shop")))
                .isFalse();
        assertThat(DatabaseUrls.sameDatabase(store, parse("postgresql://localhost:5433/sluice")))
                .isFalse();
    }

    private static DatabaseUrl parse(String url) {
        return DatabaseUrls.parse(url, Path.of("/etc/sluice"));
    }
}
