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
import java.util.Optional;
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

    private static final String KEY = """
            {"type": "service_account", "client_email": "sluice@example.com", "private_key": "hunter2"}""";
    private static final String PUBLISHING = """
            connections:
              - name: shop
                url: postgresql://db/shop
                clusters: [{name: replica, url: "postgresql://replica/shop"}]
                dataProducts: [{table: public.paid, description: Paid orders., cluster: replica, columns: {id: The order.}}]
              - name: lake
                url: bigquery://my-lake/sales?location=EU
                serviceAccountKeyFile: key.json
                costLimit: 1.5 GiB
            clients:
              - {name: agent, token: "${TOKEN}", connections: [shop], tools: data-products, query: true}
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
                        List.of(new Configuration.Client(
                                "assistant", TOKEN, List.of("café"), ToolSet.ALL, false, null, null)),
                        List.of(
                                new Configuration.User("dba", Role.APPROVER, "007", null, null, null),
                                new Configuration.User("ops", Role.VIEWER, "${literal} ", null, null, null)),
                        Optional.of(new Settings(50, Duration.ofHours(2), Duration.ofDays(30), 10L << 30, 0)),
                        new AccessSettings(
                                null, List.of(), Map.of("café", ApprovalRule.DEFAULT, "notes", ApprovalRule.DEFAULT))));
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
            PT2H            | 2 moons               | 21 | such as 30 minutes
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

    @Test
    void readsClustersDataProductsAndBigQuery() throws IOException {
        Files.writeString(home.resolve("key.json"), "\uFEFF" + KEY + "\r\n");
        Configuration file = read(PUBLISHING.getBytes(UTF_8));

        ConnectionSettings shop = file.connections().get(0);
        assertThat(shop.clusterNames()).containsExactly("shop", "replica");
        assertThat(shop.dataProducts())
                .containsExactly(new DataProduct("public.paid", "Paid orders.", "replica", Map.of("id", "The order.")));
        ConnectionSettings lake = file.connections().get(1);
        assertThat(lake.url())
                .isEqualTo(
                        new DatabaseUrl(EngineKind.BIGQUERY, "my-lake", "sales", null, null, Map.of("location", "EU")));
        assertThat(lake.bigQuery()).isEqualTo(new BigQuerySettings(KEY, false, 3L << 29));
        assertThat(lake.toString()).doesNotContain("hunter2");
        assertThat(file.clients())
                .containsExactly(new Configuration.Client(
                        "agent", TOKEN, List.of("shop"), ToolSet.DATA_PRODUCTS, true, null, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: lake                      | name: Replica                | 6  | used twice
            cluster: replica                | cluster: lake                | 2  | this connection's are replica, shop
            postgresql://replica            | mysql://replica              | 2  | not of its connection's engine
            postgresql://replica/shop       | sqlite:store.db              | 4  | Sluice's own store
            public.paid                     | a.b.c                        | 5  | write table or schema.table
            serviceAccountKeyFile: key.json | ``                           | 6  | either a service-account key or default
            serviceAccountKeyFile: key.json | serviceAccountKey: hunter2   | 6  | not a service-account key
            key.json                        | lost.json                    | 8  | cannot read
            1.5 GiB                         | 1,5 GB                       | 9  | such as 10 GiB
            1.5 GiB                         | 10                           | 6  | at least 10 MiB
            location=EU                     | endpoint=http://db.internal  | 7  | https://host
            bigquery://my-lake/sales        | mysql://db/sales             | 6  | for BigQuery connections only
            data-products                   | products                     | 11 | one of all, data-products
            """)
    void aFaultInWhatIsPublishedIsReportedWithItsLine(String good, String bad, int line, String cause)
            throws IOException {
        Files.createFile(home.resolve("store.db"));
        Files.writeString(home.resolve("key.json"), KEY);
        assertThatThrownBy(() -> read(PUBLISHING.replace(good, bad).getBytes(UTF_8)))
                .hasMessageContaining("sluice.yaml, line " + line + ": ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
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
