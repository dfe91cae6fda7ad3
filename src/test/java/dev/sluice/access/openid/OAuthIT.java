package dev.sluice.access.openid;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import dev.sluice.served.Eventually;
import dev.sluice.testing.IdentityProvider;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(Deployed.Once.class)
class OAuthIT {
    private final Deployed deployed;
    private final IdentityProvider provider;
    private final String endpoint;

    OAuthIT(Deployed deployed) {
        this.deployed = deployed;
        provider = deployed.provider();
        endpoint = deployed.sluice().address() + "/mcp";
    }

    @Test
    void anAppThatKnowsOnlyTheAddressFindsTheProviderAndSignsItsPersonOn() throws Exception {
        HTTPResponse challenge = ping(null);
        assertThat(challenge.getStatusCode()).isEqualTo(401);
        JsonNode resource = Json.MAPPER.readTree(
                new HTTPRequest(HTTPRequest.Method.GET, URI.create(parameter(challenge, "resource_metadata")))
                        .send()
                        .getBody());
        assertThat(resource.get("resource").asString()).isEqualTo(endpoint);

        String token = authorize(resource.at("/authorization_servers/0").asString(), parameter(challenge, "scope"));

        assertThat(deployed.sluice().client(token).rows("sandbox", "SELECT 8191"))
                .isEqualTo("[[8191]]");
        assertThat(deployed.sluice().client(token).failure("list_tables", Map.of("connection", "postgresql")))
                .contains("no connection");
        assertThat(deployed.sluice().get("/api/v1/changes", token).status()).isEqualTo(401);
        Eventually.holds(() -> assertThat(
                        deployed.sluice().get("/api/v1/audit", Deployed.VIEWER).body())
                .contains("desk (ada)"));
    }

    @Test
    void badTokensGet401AndTheWayToANewOne() throws Exception {
        long now = Instant.now().getEpochSecond();
        SignedJWT symmetric = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.HS256)
                        .keyID(provider.key().getKeyID())
                        .build(),
                claims().build());
        symmetric.sign(new MACSigner(provider.key().toPublicKey().getEncoded()));
        RSAKey other = new RSAKey.Builder(IdentityProvider.newKey())
                .keyID(provider.key().getKeyID())
                .build();
        Map<String, String> tokens = new HashMap<>(Map.of(
                "expired", provider.sign(claims().claim("exp", now - 1)),
                "no expiry", provider.sign(claims().claim("exp", null)),
                "not valid yet", provider.sign(claims().claim("nbf", now + 300)),
                "unsigned", new PlainJWT(claims().build()).serialize(),
                "signed with the public key", symmetric.serialize(),
                "signed with another key", IdentityProvider.sign(claims(), other),
                "wrong audience", provider.sign(claims().audience(endpoint + "2")),
                "the console's ID token", provider.sign(claims().audience("sluice-console")),
                "wrong issuer", provider.sign(claims().issuer(provider.issuer() + "2")),
                "no subject", provider.sign(claims().subject(null))));
        tokens.put("bound to a key", provider.sign(claims().claim("cnf", Map.of("jkt", "x"))));
        tokens.put("no JWT", "bnVsbA.bnVsbA.x");
        tokens.put("a person's", Deployed.APPROVER);

        assertThat(ping(provider.sign(claims())).getStatusCode()).isEqualTo(200);
        for (Map.Entry<String, String> token : tokens.entrySet()) {
            HTTPResponse response = ping(token.getValue());
            assertThat(response.getStatusCode()).as(token.getKey()).isEqualTo(401);
            assertThat(parameter(response, "error")).isEqualTo("invalid_token");
            assertThat(parameter(response, "resource_metadata"))
                    .startsWith(deployed.sluice().address());
        }
    }

    @Test
    void aGoodTokenNeedsTheScopeAndAClientThatAdmitsItsAppAndGroup() throws IOException {
        HTTPResponse narrow = ping(provider.sign(claims().claim("scope", "openid sluices")));
        assertThat(narrow.getStatusCode()).isEqualTo(403);
        assertThat(parameter(narrow, "error")).isEqualTo("insufficient_scope");

        for (JWTClaimsSet.Builder stranger :
                List.of(claims().claim("azp", "other-app"), claims().claim("groups", List.of("guests")))) {
            HTTPResponse response = ping(provider.sign(stranger));
            assertThat(response.getStatusCode()).isEqualTo(403);
            assertThat(response.getBody()).contains("no client in Sluice admits");
        }
    }

    /** The code flow with PKCE, as a public client. This provider takes a token's claims from its login form. */
    private String authorize(String issuer, String scope) throws Exception {
        OIDCProviderMetadata server = OIDCProviderMetadata.resolve(new Issuer(issuer));
        ClientID app = new ClientID("desk-app");
        URI callback = URI.create(deployed.receiver().address() + "/callback");
        CodeVerifier verifier = new CodeVerifier();
        URI start = new AuthenticationRequest.Builder(ResponseType.CODE, new Scope("openid", scope), app, callback)
                .endpointURI(server.getAuthorizationEndpointURI())
                .resource(URI.create(endpoint))
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .build()
                .toURI();
        URI landed;
        try (Console browser = deployed.browse(start.toString())) {
            browser.atProvider(
                    "u-ada",
                    Map.of("aud", endpoint, "scope", scope, "groups", List.of("staff"), "preferred_username", "ada"));
            browser.page().waitForURL(callback + "**");
            landed = URI.create(browser.page().url());
        }
        AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                AuthorizationResponse.parse(landed).toSuccessResponse().getAuthorizationCode(), callback, verifier);
        TokenRequest request = new TokenRequest.Builder(server.getTokenEndpointURI(), app, grant)
                .resource(URI.create(endpoint))
                .build();
        return TokenResponse.parse(request.toHTTPRequest().send())
                .toSuccessResponse()
                .getTokens()
                .getAccessToken()
                .getValue();
    }

    private JWTClaimsSet.Builder claims() {
        return provider.claims("u-ada", endpoint);
    }

    private HTTPResponse ping(String token) throws IOException {
        HTTPRequest request = new HTTPRequest(HTTPRequest.Method.POST, URI.create(endpoint));
        request.setHeader("Content-Type", "application/json");
        request.setAuthorization(token == null ? null : "Bearer " + token);
        request.setBody("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}");
        return request.send();
    }

    private static String parameter(HTTPResponse response, String name) {
        Matcher found = Pattern.compile(" " + name + "=\"([^\"]*)\"").matcher(response.getWWWAuthenticate());
        assertThat(found.find()).as(response.getWWWAuthenticate()).isTrue();
        return found.group(1);
    }
}
