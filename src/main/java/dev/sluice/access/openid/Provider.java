package dev.sluice.access.openid;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.config.WebUrls;
import dev.sluice.outbound.Outbound;
import dev.sluice.tool.Names;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An OpenID provider's endpoints and keys. They are fetched at first use, so one that is down does not stop a start. */
final class Provider {
    private static final Logger LOG = Logger.getLogger(Provider.class.getName());
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(10);
    private static final Duration KEY_LIFE = Duration.ofMinutes(5);
    private static final Duration KEY_LIFE_IN_AN_OUTAGE = Duration.ofHours(1);

    /** No HMAC, whose key could be a public one, and no {@code none}. */
    private static final Set<JWSAlgorithm> ALGORITHMS = Stream.concat(
                    JWSAlgorithm.Family.RSA.stream(),
                    Stream.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512))
            .collect(Collectors.toUnmodifiableSet());

    record Discovered(OIDCProviderMetadata metadata, JWSKeySelector<SecurityContext> keys) {}

    private final OpenIdSettings settings;
    private @Nullable Discovered discovered;
    private String fault = "";
    private Instant nextTry = Instant.MIN;
    private volatile boolean gaveKeys;

    Provider(OpenIdSettings settings) {
        this.settings = settings;
    }

    OpenIdSettings settings() {
        return settings;
    }

    /** Whether the last request for its keys worked. */
    boolean gaveKeys() {
        return gaveKeys;
    }

    /** A failure is remembered for a while, so that callers do not queue behind a provider that hangs. */
    synchronized Discovered discovered() throws IOException {
        if (discovered == null && Instant.now().isAfter(nextTry)) {
            try {
                discovered = discover();
            } catch (IOException | ParseException failure) {
                fault = String.valueOf(failure.getMessage());
                nextTry = Instant.now().plus(BETWEEN_FETCHES);
                LOG.warning("Cannot use the OpenID provider " + settings + ": " + fault);
            }
        }
        if (discovered == null) {
            throw new IOException(fault);
        }
        return discovered;
    }

    /** Nimbus's own transport limits neither a reply's size nor its whole time. */
    static HTTPResponse send(HTTPRequest request) throws IOException {
        HttpRequest.Builder builder = HttpRequest.newBuilder(guarded(request.getURI()))
                .method(
                        request.getMethod().name(),
                        request.getBody() == null
                                ? BodyPublishers.noBody()
                                : BodyPublishers.ofString(request.getBody()))
                .header("Accept", "application/json");
        request.getHeaderMap().forEach((name, values) -> values.forEach(value -> builder.setHeader(name, value)));
        Outbound.Reply reply = Outbound.send(builder, PATIENCE);
        HTTPResponse response = new HTTPResponse(reply.status());
        reply.headers().map().forEach((name, values) -> response.setHeader(name, values.toArray(String[]::new)));
        response.setBody(reply.body());
        return response;
    }

    static URI guarded(@Nullable URI endpoint) throws IOException {
        try {
            return WebUrls.requirePrivate(WebUrls.parse(String.valueOf(endpoint)));
        } catch (IllegalArgumentException unsafe) {
            throw new IOException("one of its endpoints is missing, or does not use https://", unsafe);
        }
    }

    private Discovered discover() throws IOException, ParseException {
        OIDCProviderMetadata metadata = OIDCProviderMetadata.parse(
                get(URI.create(settings.issuer().replaceFirst("/$", "") + "/.well-known/openid-configuration")));
        String issuer = metadata.getIssuer().getValue();
        if (!issuer.equals(settings.issuer())) {
            throw new IOException("it spells its issuer " + Names.quoted(issuer) + ", and the setting must too");
        }
        URI keys = guarded(metadata.getJWKSetURI());
        // A token with an unknown key id has the keys fetched again, which is how a rotation is noticed.
        return new Discovered(
                metadata,
                new JWSVerificationKeySelector<>(
                        ALGORITHMS,
                        JWKSourceBuilder.create(keys.toURL(), unused -> keys(keys))
                                .cache(KEY_LIFE.toMillis(), 2 * PATIENCE.toMillis())
                                .refreshAheadCache(false)
                                .rateLimited(BETWEEN_FETCHES.toMillis())
                                .outageTolerant(KEY_LIFE_IN_AN_OUTAGE.toMillis())
                                .build()));
    }

    private Resource keys(URI url) throws IOException {
        try {
            Resource keys = new Resource(get(url), "application/json");
            gaveKeys = true;
            return keys;
        } catch (IOException failure) {
            gaveKeys = false;
            LOG.warning("Cannot fetch the keys of " + settings + ": " + failure.getMessage());
            throw failure;
        }
    }

    private static String get(URI url) throws IOException {
        HTTPResponse response = send(new HTTPRequest(HTTPRequest.Method.GET, url));
        if (response.getStatusCode() != HTTPResponse.SC_OK) {
            throw new IOException(url + " answered " + response.getStatusCode());
        }
        return response.getBody();
    }
}
