package dev.sluice.access;

import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells which AI client a token belongs to. Every MCP request asks, so it is a snapshot and no EJB. */
@ApplicationScoped
public class Clients {
    @PersistenceContext
    private EntityManager store;

    /** Expiry is checked at each use, so that it holds while the store is down too. */
    private record Known(ClientAccount account, Caller caller) {
        boolean works() {
            return account.worksAt(Instant.now());
        }
    }

    private volatile Map<String, Known> byTokenHash = Map.of();

    public Optional<Caller> authenticate(@Nullable String authorizationHeader) {
        return Optional.ofNullable(byTokenHash.get(Tokens.hash(Tokens.bearer(authorizationHeader))))
                .filter(Known::works)
                .map(Known::caller);
    }

    /** The client as it is now, unless it has been removed or revoked, or has expired. */
    public Optional<Caller> find(String clientId) {
        return byTokenHash.values().stream()
                .filter(Known::works)
                .map(Known::caller)
                .filter(caller -> caller.clientId().equals(clientId))
                .findAny();
    }

    public synchronized void reload() {
        Map<String, Known> next = new HashMap<>();
        for (ClientAccount client : NamedEntry.all(store, ClientAccount.class)) {
            // A token that Sluice issued may have been pasted into the file since; the file then decides.
            if (client.isFromFile() || !next.containsKey(client.tokenHash())) {
                next.put(client.tokenHash(), new Known(client, client.caller()));
            }
        }
        byTokenHash = Map.copyOf(next);
    }
}
