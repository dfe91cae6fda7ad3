package dev.sluice.access.openid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.config.OpenIdSettings.ClaimNames;
import dev.sluice.served.Eventually;
import dev.sluice.testing.IdentityProvider;
import dev.sluice.testing.Receiver;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AccessTokensTest {
    private static final String AUDIENCE = "sluice-api";

    @AutoClose
    private final IdentityProvider provider = new IdentityProvider();

    private final AccessTokens tokens = tokens(provider.issuer(), ClaimNames.USUAL);

    @Test
    void keysAreFetchedOnceAndAgainAfterARotation() throws Denial {
        String old = header(claims());
        tokens.check(old, AUDIENCE);
        tokens.check(header(claims().subject("other")), AUDIENCE);
        assertThat(provider.keyUses()).isEqualTo(1);

        provider.rotate();
        assertThat(tokens.check(header(claims()), AUDIENCE).identity().subject())
                .isEqualTo("ada");
        assertThatThrownBy(() -> tokens.check(old, AUDIENCE)).hasMessageContaining("issuer's keys");
    }

    @Test
    void tokensWithUnknownKeysDoNotEachCallTheProvider() {
        String stranger = "Bearer " + IdentityProvider.sign(claims(), IdentityProvider.newKey());
        for (int tries = 0; tries < 20; tries++) {
            assertDenied(tokens, stranger, Denial.Kind.INVALID_TOKEN);
        }
        assertThat(provider.keyUses()).isLessThanOrEqualTo(4);
    }

    @Test
    void aTokenIsRememberedWholeAndOnlyUntilItExpires() throws Denial {
        tokens.check(header(claims()), AUDIENCE);
        String brief = header(claims().claim("exp", Instant.now().getEpochSecond() + 3));
        tokens.check(brief, AUDIENCE);

        assertThat(tokens.recall(brief)).isNotNull();
        assertThat(tokens.recall(brief.replaceFirst("\\.", ".x"))).isNull();
        Eventually.holds(() -> assertThat(tokens.recall(brief)).isNull());
        assertDenied(tokens, brief, Denial.Kind.INVALID_TOKEN);
    }

    @Test
    void aProviderThatFailsIsNotTakenForABadTokenNorAskedEachTime() {
        try (Receiver broken = new Receiver()) {
            String discovery = "/.well-known/openid-configuration";
            broken.next(discovery, Receiver.status(500));
            AccessTokens stranded = tokens(broken.address(), ClaimNames.USUAL);
            String header = header(claims().issuer(broken.address()));

            assertDenied(stranded, header, Denial.Kind.PROVIDER_DOWN);
            assertDenied(stranded, header, Denial.Kind.PROVIDER_DOWN);
            assertThat(broken.received(discovery, "")).hasSize(1);
        }
    }

    @Test
    void anIssuerThatIsSpeltOtherwiseThanTheProviderDoesIsNamedAsTheCause() {
        Provider misspelt = new Provider(settings(provider.issuer() + "/", ClaimNames.USUAL));
        assertThatThrownBy(misspelt::discovered).hasMessageContaining("it spells its issuer");
    }

    @Test
    void claimsAreFoundAsEachProviderWritesThem() throws Denial {
        String header = header(claims().claim("oid", "object-7")
                .claim("email", "ada\u202e@example.com\n")
                .claim("realm_access", Map.of("roles", List.of("dba", 7)))
                .claim("https://example.com/groups", "one group")
                .claim("azp", null)
                .claim("cid", "other-app"));

        AccessTokens.Checked nested = tokens(provider.issuer(), new ClaimNames("oid", "absent", "realm_access.roles"))
                .check(header, AUDIENCE);
        AccessTokens.Checked dotted = tokens(
                        provider.issuer(), new ClaimNames("sub", "sub", "https://example.com/groups"))
                .check(header, AUDIENCE);

        assertThat(nested.identity()).isEqualTo(new Identity("object-7", "ada?@example.com", Set.of("dba")));
        assertThat(nested.app()).isEqualTo("other-app");
        assertThat(dotted.identity()).isEqualTo(new Identity("ada", "ada", Set.of("one group")));
    }

    private JWTClaimsSet.Builder claims() {
        return provider.claims("ada", AUDIENCE);
    }

    private String header(JWTClaimsSet.Builder claims) {
        return "Bearer " + provider.sign(claims);
    }

    private static void assertDenied(AccessTokens tokens, String header, Denial.Kind kind) {
        assertThatThrownBy(() -> tokens.check(header, AUDIENCE))
                .isInstanceOfSatisfying(
                        Denial.class, denial -> assertThat(denial.kind()).isEqualTo(kind));
    }

    private static AccessTokens tokens(String issuer, ClaimNames names) {
        return new AccessTokens(new Provider(settings(issuer, names)));
    }

    private static OpenIdSettings settings(String issuer, ClaimNames names) {
        return new OpenIdSettings(issuer, null, null, List.of(), names, List.of(), AUDIENCE, null);
    }
}
