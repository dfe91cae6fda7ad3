package dev.sluice.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.WebhookSettings.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessFileTest {
    private static final String FILE = """
            connections:
              - {name: shop, url: "sqlite:shop.db", approvers: 2, selfApproval: true}
            clients:
              - {name: desk, owner: dba, oauth: {clientIds: [desk-app]}}
            users:
              - {name: dba, role: approver, subject: u-17, connections: [SHOP]}
            webhooks:
              - {name: ops, url: "https://127.0.0.1/hunter2", format: JSON, secret: hunter2-hunter2-hunter2-x, events: [failed]}
            openid:
              issuer: https://127.0.0.1/realm
              clientId: sluice
              clientSecret: hunter2
              groups: [{group: /dba, role: Approver, connections: [shop]}]
            """;

    @TempDir
    private Path home;

    @Test
    void everyKeyIsReadAndNoSecretIsPrinted() throws IOException {
        Configuration file = read(FILE);

        assertThat(file.access().approval()).containsExactly(Map.entry("shop", new ApprovalRule(2, true)));
        assertThat(file.clients().get(0).token()).isNull();
        assertThat(file.clients().get(0).owner()).isEqualTo("dba");
        assertThat(file.clients().get(0).oauth()).isEqualTo(new OAuthRule(List.of("desk-app"), List.of()));
        assertThat(file.users().get(0).subject()).isEqualTo("u-17");
        assertThat(file.users().get(0).connections()).containsExactly("SHOP");
        assertThat(file.access().webhooks().get(0).events()).containsExactly(Event.FAILED);
        assertThat(file.access().openId().groups())
                .containsExactly(new GroupRole("/dba", Role.APPROVER, List.of("shop")));
        assertThat(file.toString()).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            approvers: 2                         | approvers: 3                     | 2  | from 1 to 2
            clientIds: [desk-app]                | clientIds: []                    | 4  | whose tokens
            role: approver                       | role: admin                      | 6  | only an approver
            [SHOP]                               | [shoq]                           | 6  | no connection
            https://127.0.0.1/hunter2            | https://127.0.0.1/ hunter2       | 8  | a full address
            secret: hunter2-hunter2-hunter2-x    | secret: hunter2                  | 8  | 24 or more
            secret: hunter2-hunter2-hunter2-x    | secret: whsec_hunter2!           | 8  | not base64
            secret: hunter2-hunter2-hunter2-x    | connections: [shop]              | 8  | a secret to sign with
            [failed]                             | []                               | 8  | at least one event
            https://127.0.0.1/realm              | http://login.invalid/realm       | 10 | must use https
            /realm                               | /.well-known/openid-configuration | 10 | as its tokens spell it
            clientId: sluice                     | audience: sluice                 | 10 | needs both
            clientSecret: hunter2                | audience: sluice                 | 10 | ID tokens would pass
            clientSecret: hunter2                | mcpScope: two words              | 10 | one word
            """)
    void aFaultIsReportedWithItsLine(String good, String bad, int line, String cause) {
        assertThatThrownBy(() -> read(FILE.replace(good, bad)))
                .hasMessageContaining("line " + line + ": ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void withNoProviderOAuthAndUnknownOwnersAreFaults() {
        String local = FILE.substring(0, FILE.indexOf("openid:"));
        assertThatThrownBy(() -> read(local)).hasMessageContaining("a section 'openid'");
        assertThatThrownBy(() -> read(
                        local.replace("dba, oauth: {clientIds: [desk-app]}", "dbs, token: 0123456789abcdef01234567")))
                .hasMessageContaining("no user 'dbs'");
    }

    private Configuration read(String text) throws IOException {
        Path file = Files.writeString(home.resolve("sluice.yaml"), text);
        return ConfigurationFile.read(
                Environment.of(Map.of("SLUICE_HOME", home.toString(), "SLUICE_CONFIG", file.toString())));
    }
}
