package dev.sluice.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationFileTest {
    private static final String PASSWORD = "p@ss/w%rd: #1 $0+é";
    private static final String TOKEN = "0123456789abcdef01234567";
    private static final String FULL = """
            connections:
              - name: café
                url: postgresql://app:${PASSWORD}@db.internal/shop
                level: ask   # a comment
                hidden: [customers.ssn, "*.salary", hr.staff.iban]
                hideSecrets: false
                restrictToUserObjects: no
                allowedFunctions: [public.order_total]
                reviewedViews: [{view: public.summary, definitionHash: 0123}]
                schemas: [public, hr]
              - {name: notes, url: "${NOTES_URL}"}
            clients:
              - name: assistant
                token: ${TOKEN}
                connections: [café]
            users:
              - {name: dba, role: approver, password: 007}
              - {name: ops, role: viewer, password: "$${literal} "}
            settings:
              rowsReturned: 50
              changeExpiry: PT2H
            """;

    @TempDir
    Path home;

    @Test
    void readsEveryKey() throws IOException {
        GuardSettings guard = new GuardSettings(
                List.of(
                        new HiddenRule("*", "customers", "ssn"),
                        new HiddenRule("*", "*", "salary"),
                        new HiddenRule("hr", "staff", "iban")),
                false,
                false,
                List.of("public.order_total"),
                List.of(new GuardSettings.ReviewedView("public.summary", "0123")),
                List.of("public", "hr"));
        DatabaseUrl shop =
                new DatabaseUrl(EngineKind.POSTGRESQL, "db.internal:5432", "shop", "app", PASSWORD, Map.of());
        DatabaseUrl notes = DatabaseUrls.sqlite(home.resolve("notes.db"));

        assertThat(read(FULL.getBytes(UTF_8)))
                .isEqualTo(new Configuration(
                        List.of(
                                new ConnectionSettings("café", shop, AiLevel.ASK, guard),
                                new ConnectionSettings("notes", notes, AiLevel.READ_ONLY, GuardSettings.DEFAULTS)),
                        List.of(new Configuration.Client("assistant", TOKEN, List.of("café"))),
                        List.of(
                                new Configuration.User("dba", Role.APPROVER, "007", null),
                                new Configuration.User("ops", Role.VIEWER, "${literal} ", null)),
                        new Settings(50, Duration.ofHours(2))));
    }

    @Test
    void theWayAFileIsSavedMakesNoDifference() throws IOException {
        Configuration clean = read(FULL.getBytes(UTF_8));
        assertThat(read(("\uFEFF" + FULL.replace("\n", "\r\n")).getBytes(UTF_8)))
                .isEqualTo(clean);
        assertThat(read(FULL.getBytes(UTF_16))).isEqualTo(clean);
        assertThat(read(("---\n" + FULL.replace("ask", "Ask").replace("approver", "APPROVER")).getBytes(UTF_8)))
                .isEqualTo(clean);
        assertThatThrownBy(() -> read(FULL.getBytes(ISO_8859_1))).hasMessageContaining("save it as UTF-8");
    }

    @Test
    void anEmptyFileDeclaresNothing() throws IOException {
        assertThat(read("# later\nconnections:\n".getBytes(UTF_8))).isEqualTo(Configuration.EMPTY);
        assertThat(read(new byte[0])).isEqualTo(Configuration.EMPTY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hidden: [       | hiden: [              | 5  | unknown key 'hiden'. Did you mean 'hidden'?
            hideSecrets:    | hidden:               | 6  | 'hidden' appears twice
            level: ask      | level: write          | 4  | 'write' is not one of off, read-only, ask, full
            ${TOKEN}        | ${TOKN}               | 14 | the variable TOKN is not set
            ${TOKEN}        | short                 | 14 | 24 or more
            "*.salary"      | *.salary              | 5  | quote values that hold *
            customers.ssn   | ssn                   | 5  | write table.column
            [public, hr]    | public                | 10 | expected a list
            [café]          | [cafe]                | 15 | no connection 'cafe'. Did you mean 'café'?
            name: notes     | name: CAFÉ            | 11 | used twice
            role: approver, | ``                    | 17 | 'role' is missing
            Returned: 50    | Returned: 1,000       | 20 | plain digits
            PT2H            | 2 hours               | 21 | such as PT30M
            ${NOTES_URL}    | sqlite:./store.db     | 11 | Sluice's own store
            ${NOTES_URL}    | sqlite:link.db        | 11 | Sluice's own store
            """)
    void aFaultIsReportedWithItsLine(String good, String bad, int line, String cause) throws IOException {
        Files.createSymbolicLink(home.resolve("link.db"), Files.createFile(home.resolve("store.db")));
        assertThatThrownBy(() -> read(FULL.replace(good, bad).getBytes(UTF_8)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("sluice.yaml, line " + line + ": ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining(PASSWORD);
    }

    private Configuration read(byte[] content) throws IOException {
        Path file = Files.write(home.resolve("sluice.yaml"), content);
        return ConfigurationFile.read(Environment.of(Map.of(
                "SLUICE_HOME",
                home.toString(),
                "SLUICE_CONFIG",
                file.toString(),
                "PASSWORD",
                PASSWORD,
                "TOKEN",
                TOKEN + "\n",
                "NOTES_URL",
                "sqlite:notes.db")));
    }
}
