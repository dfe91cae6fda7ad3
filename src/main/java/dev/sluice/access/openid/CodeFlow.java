package dev.sluice.access.openid;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.tool.Names;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The console's side of OpenID Connect: the authorization code flow, with PKCE and a nonce. */
public final class CodeFlow {
    /** The secrets of one try, which its browser must bring back. */
    public record Attempt(String state, String nonce, String verifier) {
        public static Attempt fresh() {
            return new Attempt(new State().getValue(), new Nonce().getValue(), new CodeVerifier().getValue());
        }
    }

    private final Provider provider;
    private final OpenIdSettings settings;
    private final ClientID console;

    CodeFlow(Provider provider) {
        this.provider = provider;
        this.settings = provider.settings();
        this.console = new ClientID(settings.clientId());
    }

    public OpenIdSettings settings() {
        return settings;
    }

    /** Where to send the browser. */
    public URI begin(Attempt attempt, URI callback) throws IOException {
        Scope scope = new Scope("openid");
        settings.scopes().forEach(scope::add);
        return new AuthenticationRequest.Builder(ResponseType.CODE, scope, console, callback)
                .endpointURI(Provider.guarded(provider.discovered().metadata().getAuthorizationEndpointURI()))
                .state(new State(attempt.state()))
                .nonce(new Nonce(attempt.nonce()))
                .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    /** Redeems the code. An {@link IOException} tells an admin why the provider failed, or its ID token does not hold. */
    public Identity finish(Attempt attempt, URI callback, String code) throws IOException {
        Provider.Discovered found = provider.discovered();
        try {
            AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                    new AuthorizationCode(code), callback, new CodeVerifier(attempt.verifier()));
            OIDCTokens tokens = redeem(found.metadata(), grant);
            IDTokenClaimsSet verified = new IDTokenValidator(found.metadata().getIssuer(), console, found.keys(), null)
                    .validate(tokens.getIDToken(), new Nonce(attempt.nonce()));
            Map<String, Object> claims = new HashMap<>(verified.toJSONObject());
            if (Identity.text(claims, settings.claims().groups()).isEmpty()) {
                userInfo(found.metadata(), tokens, verified).forEach(claims::putIfAbsent);
            }
            return Identity.of(claims, settings.claims())
                    .orElseThrow(() -> new IOException("its ID token has no usable claim "
                            + Names.quoted(settings.claims().subject())));
        } catch (ParseException malformed) {
            // Its message may quote the reply, which holds tokens.
            throw new IOException("its reply is not what OpenID Connect prescribes");
        } catch (BadJOSEException | JOSEException bad) {
            throw new IOException("its ID token does not hold: " + bad.getMessage(), bad);
        }
    }

    private OIDCTokens redeem(OIDCProviderMetadata metadata, AuthorizationCodeGrant grant)
            throws IOException, ParseException {
        TokenResponse response = OIDCTokenResponseParser.parse(
                Provider.send(tokenRequest(metadata, grant).build().toHTTPRequest()));
        if (!response.indicatesSuccess()) {
            throw new IOException("it refused the code with "
                    + Names.quoted(String.valueOf(
                            response.toErrorResponse().getErrorObject().getCode())));
        }
        OIDCTokens tokens = response.toSuccessResponse().getTokens().toOIDCTokens();
        if (tokens.getIDToken() == null) {
            throw new IOException("it sent no ID token");
        }
        return tokens;
    }

    private TokenRequest.Builder tokenRequest(OIDCProviderMetadata metadata, AuthorizationCodeGrant grant)
            throws IOException {
        URI endpoint = Provider.guarded(metadata.getTokenEndpointURI());
        if (settings.clientSecret() == null) {
            return new TokenRequest.Builder(endpoint, console, grant);
        }
        Secret secret = new Secret(settings.clientSecret());
        List<ClientAuthenticationMethod> methods = metadata.getTokenEndpointAuthMethods();
        boolean basic = methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        return new TokenRequest.Builder(
                endpoint,
                basic ? new ClientSecretBasic(console, secret) : new ClientSecretPost(console, secret),
                grant);
    }

    /** Some providers give groups here alone. */
    private static Map<String, Object> userInfo(
            OIDCProviderMetadata metadata, OIDCTokens tokens, IDTokenClaimsSet verified)
            throws IOException, ParseException {
        if (metadata.getUserInfoEndpointURI() == null) {
            return Map.of();
        }
        UserInfoResponse response = UserInfoResponse.parse(Provider.send(
                new UserInfoRequest(metadata.getUserInfoEndpointURI(), tokens.getAccessToken()).toHTTPRequest()));
        UserInfo info =
                response.indicatesSuccess() ? response.toSuccessResponse().getUserInfo() : null;
        return (info != null && info.getSubject().equals(verified.getSubject())) ? info.toJSONObject() : Map.of();
    }
}
