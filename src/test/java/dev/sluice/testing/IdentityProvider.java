package dev.sluice.testing;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.OAuth2Config;
import no.nav.security.mock.oauth2.token.KeyProvider;
import no.nav.security.mock.oauth2.token.OAuth2TokenProvider;

/** NAV's mock-oauth2-server on loopback. Its login form takes any subject, and the claims to give them. */
public final class IdentityProvider implements AutoCloseable {
    private final AtomicInteger keyUses = new AtomicInteger();
    private final MockOAuth2Server server;
    private volatile RSAKey key = newKey();

    public IdentityProvider() {
        KeyProvider keys = new KeyProvider() {
            @Override
            public JWK signingKey(String issuerId) {
                keyUses.incrementAndGet();
                return key;
            }
        };
        server = new MockOAuth2Server(new OAuth2Config(
                true, "src/test/resources/provider-login.html", null, false, new OAuth2TokenProvider(keys)));
        try {
            server.start(InetAddress.getByAddress("127.0.0.1", new byte[] {127, 0, 0, 1}), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        key = new RSAKey.Builder(key).keyID("company").build();
    }

    public String issuer() {
        return server.issuerUrl("company").toString();
    }

    /** The claims of a good access token, for a test to spoil. */
    public JWTClaimsSet.Builder claims(String subject, String audience) {
        return new JWTClaimsSet.Builder()
                .issuer(issuer())
                .subject(subject)
                .audience(audience)
                .claim("exp", Instant.now().plusSeconds(600).getEpochSecond())
                .claim("azp", "desk-app")
                .claim("scope", "openid sluice")
                .claim("groups", List.of("staff"));
    }

    public String sign(JWTClaimsSet.Builder claims) {
        return sign(claims, key);
    }

    public static String sign(JWTClaimsSet.Builder claims, RSAKey key) {
        try {
            SignedJWT token = new SignedJWT(
                    new JWSHeader.Builder(JWSAlgorithm.RS256)
                            .keyID(key.getKeyID())
                            .build(),
                    claims.build());
            token.sign(new RSASSASigner(key));
            return token.serialize();
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
    }

    public RSAKey key() {
        return key;
    }

    /** Withdraws its key for a new one. */
    public void rotate() {
        key = newKey();
    }

    /** How often it has served its keys or issued a token. */
    public int keyUses() {
        return keyUses.get();
    }

    public static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
        } catch (JOSEException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public void close() {
        server.shutdown();
    }
}
