package dev.sluice.access.openid;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.sluice.access.Tokens;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one provider's access tokens, and remembers those that passed, so that a signature is not checked per call. */
final class AccessTokens {
    private static final int LONGEST_TOKEN = 16 << 10;
    private static final int MOST_REMEMBERED = 10_000;
    private static final int KEY_LENGTH = 24;

    /** Bounds how long a token outlives the withdrawal of its key. */
    private static final Duration MEMORY = Duration.ofMinutes(1);

    /** @param app the id at the provider of the app that it was issued to */
    record Checked(String header, Identity identity, String app, long untilMillis) {}

    private final Provider provider;

    /** By the end of the signature, since hashing a whole token would cost more than all the rest. */
    private final Map<String, Checked> remembered = new ConcurrentHashMap<>();

    AccessTokens(Provider provider) {
        this.provider = provider;
    }

    @Nullable
    Checked recall(String header) {
        Checked known = remembered.get(key(header));
        return (known != null && known.header().equals(header) && System.currentTimeMillis() < known.untilMillis())
                ? known
                : null;
    }

    Checked check(String header, String audience) throws Denial {
        JWTClaimsSet verified = verify(Tokens.bearer(header));
        long now = System.currentTimeMillis();
        if (verified.getExpirationTime() == null
                || verified.getExpirationTime().toInstant().toEpochMilli() <= now) {
            throw Denial.invalid("The token has expired, or has no expiry.");
        }
        if (!verified.getAudience().contains(audience)) {
            throw Denial.invalid("The token is meant for another audience.");
        }
        Map<String, Object> claims = verified.getClaims();
        if (claims.containsKey("cnf")) {
            throw Denial.invalid("The token is bound to a key, and Sluice takes bearer tokens only.");
        }
        Identity identity = Identity.of(claims, provider.settings().claims())
                .orElseThrow(() -> Denial.invalid("The token names no subject."));
        requireScope(claims);
        Checked checked = new Checked(
                header,
                identity,
                Identity.text(claims, "client_id", "azp", "cid", "appid").orElse(""),
                Math.min(verified.getExpirationTime().toInstant().toEpochMilli(), now + MEMORY.toMillis()));
        if (remembered.size() < MOST_REMEMBERED) {
            remembered.put(key(header), checked);
        }
        return checked;
    }

    void forgetOld() {
        long now = System.currentTimeMillis();
        remembered.values().removeIf(checked -> checked.untilMillis() <= now);
    }

    private JWTClaimsSet verify(String token) throws Denial {
        try {
            if (token.length() > LONGEST_TOKEN) {
                throw Denial.invalid("The token is longer than 16 KiB.");
            }
            SignedJWT signed = SignedJWT.parse(token);
            if (!provider.settings().issuer().equals(signed.getJWTClaimsSet().getIssuer())) {
                throw Denial.invalid("The token comes from another issuer.");
            }
            DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
            processor.setJWSKeySelector(provider.discovered().keys());
            processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                    JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null));
            return processor.process(signed, null);
        } catch (ParseException | RuntimeException malformed) {
            // Nimbus meets some malformed tokens with unchecked exceptions.
            throw Denial.invalid("The token is neither a client token nor a signed JWT.");
        } catch (BadJWTException untimely) {
            throw Denial.invalid("The token has expired, or is not valid yet.");
        } catch (KeySourceException noKey) {
            throw provider.gaveKeys() ? notSigned() : providerDown();
        } catch (BadJOSEException | JOSEException forged) {
            throw notSigned();
        } catch (IOException unreachable) {
            throw providerDown();
        }
    }

    private void requireScope(Map<String, Object> claims) throws Denial {
        String needed = provider.settings().mcpScope();
        if (needed != null
                && Stream.concat(Identity.texts(claims, "scope"), Identity.texts(claims, "scp"))
                        .flatMap(scopes -> Stream.of(scopes.split(" ")))
                        .noneMatch(needed::equals)) {
            throw new Denial(Denial.Kind.INSUFFICIENT_SCOPE, "The token lacks the scope " + needed + ".");
        }
    }

    private static Denial notSigned() {
        return Denial.invalid("The token is not an access token signed with one of the issuer's keys.");
    }

    private static Denial providerDown() {
        return new Denial(Denial.Kind.PROVIDER_DOWN, "Sluice cannot fetch the issuer's keys. Its log has the cause.");
    }

    private static String key(String header) {
        return header.substring(Math.max(0, header.length() - KEY_LENGTH));
    }
}
