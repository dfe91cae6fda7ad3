package dev.sluice.access.openid;

import dev.sluice.access.ClientAccount;
import dev.sluice.access.Clients;
import dev.sluice.access.PublicAddress;
import dev.sluice.config.OAuthRule;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The provider as this node knows it, and the clients that its tokens act as. A snapshot, like {@link Clients}. */
@ApplicationScoped
public class OpenId {
    private record Route(OAuthRule rule, String clientId) {}

    private record Snapshot(Provider provider, AccessTokens tokens, List<Route> routes) {}

    @PersistenceContext
    private EntityManager store;

    @Inject
    private Clients clients;

    @Inject
    private PublicAddress address;

    private volatile @Nullable Snapshot snapshot;

    public Optional<OpenIdSettings> settings() {
        return Optional.ofNullable(snapshot).map(now -> now.provider().settings());
    }

    /** Empty unless the console has sign-on. */
    public Optional<CodeFlow> codeFlow() {
        return Optional.ofNullable(snapshot)
                .map(Snapshot::provider)
                .filter(provider -> provider.settings().clientId() != null)
                .map(CodeFlow::new);
    }

    /** What OAuth calls this server. */
    public String resource() {
        return address.base() + "/mcp";
    }

    /** The caller behind a client token or an access token; empty if there is no token, or no provider to ask. */
    public Optional<Caller> authenticate(@Nullable String header) throws Denial {
        Snapshot now = snapshot;
        if (now == null || header == null) {
            return clients.authenticate(header);
        }
        AccessTokens.Checked token = now.tokens().recall(header);
        if (token == null) {
            Optional<Caller> known = clients.authenticate(header);
            if (known.isPresent()) {
                return known;
            }
            String audience = now.provider().settings().audience();
            token = now.tokens().check(header, Objects.requireNonNullElseGet(audience, this::resource));
        }
        return Optional.of(caller(now.routes(), token));
    }

    /** Keys and checked tokens are kept for as long as the settings stay the same. */
    public synchronized void reload() {
        Optional<OpenIdSettings> wanted =
                NamedEntry.all(store, StoredProvider.class).stream().findAny().map(StoredProvider::settings);
        Snapshot before = snapshot;
        if (wanted.isEmpty()) {
            snapshot = null;
        } else if (before != null && wanted.equals(settings())) {
            before.tokens().forgetOld();
            snapshot = new Snapshot(before.provider(), before.tokens(), routes());
        } else {
            Provider provider = new Provider(wanted.get());
            snapshot = new Snapshot(provider, new AccessTokens(provider), routes());
        }
    }

    /** The first match decides even if it is revoked, so that revoking a client never hands its people another. */
    private Caller caller(List<Route> routes, AccessTokens.Checked token) throws Denial {
        Identity person = token.identity();
        for (Route route : routes) {
            if (route.rule().admits(token.app(), person.groups())) {
                return clients.find(route.clientId())
                        .orElseThrow(() ->
                                new Denial(Denial.Kind.NO_CLIENT, "The token's client is revoked or has expired."))
                        .actingFor(person.subject(), person.name());
            }
        }
        throw new Denial(
                Denial.Kind.NO_CLIENT,
                "The token is valid, but no client in Sluice admits its app and groups. Ask an admin to add one.");
    }

    private List<Route> routes() {
        List<ClientAccount> accounts = new ArrayList<>(NamedEntry.all(store, ClientAccount.class));
        // The two stores sort names differently.
        accounts.sort((one, other) -> one.name().compareToIgnoreCase(other.name()));
        List<Route> routes = new ArrayList<>();
        for (ClientAccount account : accounts) {
            OAuthRule rule = account.oauth();
            if (rule != null) {
                routes.add(new Route(rule, account.id()));
            }
        }
        return List.copyOf(routes);
    }
}
