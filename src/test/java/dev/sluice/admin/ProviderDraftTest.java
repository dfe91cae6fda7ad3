package dev.sluice.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.GroupRole;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.config.OpenIdSettings.ClaimNames;
import dev.sluice.config.Role;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProviderDraftTest {
    private static final String ISSUER = "https://127.0.0.1/realm";
    private static final OpenIdSettings STORED = draft(
                    ISSUER, "hunter2", "Viewer:staff\r\n\r\n approver on shop,hr : cn=dba,ou=a:b ")
            .over(null);

    @Test
    void groupsAreReadAsTypedAndSurviveBeingShown() {
        assertThat(STORED.groups())
                .containsExactly(
                        new GroupRole("staff", Role.VIEWER, null),
                        new GroupRole("cn=dba,ou=a:b", Role.APPROVER, List.of("shop", "hr")));
        assertThat(ProviderDraft.of(STORED).over(STORED)).isEqualTo(STORED);
        assertThatThrownBy(() -> draft(ISSUER, "", "dbas").over(null)).hasMessageContaining("'role: group'");
    }

    @Test
    void theStoredSecretIsNeitherShownNorGivenToAnotherIssuer() {
        assertThat(ProviderDraft.of(STORED).clientSecret()).isEmpty();
        assertThat(draft(ISSUER + "2", "", "admin: ops").over(STORED).clientSecret())
                .isNull();
    }

    private static ProviderDraft draft(String issuer, String secret, String groups) {
        return new ProviderDraft(
                issuer, "sluice", secret, "profile, groups", groups, new ClaimNames("", " ", "roles"), "", "");
    }
}
