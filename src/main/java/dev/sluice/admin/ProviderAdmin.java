package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.access.openid.StoredProvider;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.config.Role;
import dev.sluice.store.NamedEntry;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.Objects;
import java.util.Optional;

/** The OpenID provider. Changing it signs out everyone whose role came from it. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ProviderAdmin {
    public record Shown(ProviderDraft draft, boolean stored, boolean fromFile) {}

    @PersistenceContext
    private EntityManager store;

    @Inject
    private Steps steps;

    public Shown current(Person by) {
        by.require(Role.ADMIN);
        return stored(store)
                .map(provider -> new Shown(ProviderDraft.of(provider.settings()), true, provider.isFromFile()))
                .orElseGet(() -> new Shown(ProviderDraft.of(null), false, false));
    }

    public void save(Person by, ProviderDraft draft) {
        by.require(Role.ADMIN);
        steps.commit(by, locked -> {
            Optional<StoredProvider> before = editable(locked);
            OpenIdSettings settings =
                    draft.over(before.map(StoredProvider::settings).orElse(null));
            settings.groups().stream()
                    .map(grant -> grant.connections())
                    .filter(Objects::nonNull)
                    .forEach(names -> Typed.requireConnections(locked, names));
            StoredProvider provider = before.orElseGet(() -> new StoredProvider(false));
            provider.configure(settings);
            locked.persist(provider);
            return Step.of("set_provider", ProviderDraft.of(settings).toString());
        });
    }

    public void remove(Person by) {
        by.require(Role.ADMIN);
        steps.commit(by, locked -> {
            StoredProvider provider = editable(locked).orElseThrow(Entries::missing);
            locked.remove(provider);
            return Step.of("remove_provider", provider.settings().issuer());
        });
    }

    private static Optional<StoredProvider> editable(EntityManager store) {
        return stored(store).map(provider -> Entries.editable(store, StoredProvider.class, provider.id()));
    }

    private static Optional<StoredProvider> stored(EntityManager store) {
        return NamedEntry.all(store, StoredProvider.class).stream().findAny();
    }
}
