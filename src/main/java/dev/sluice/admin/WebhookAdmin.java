package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.config.Role;
import dev.sluice.config.Values;
import dev.sluice.config.WebUrls;
import dev.sluice.config.WebhookSettings;
import dev.sluice.config.WebhookSettings.Event;
import dev.sluice.config.WebhookSettings.Format;
import dev.sluice.notify.StoredWebhook;
import dev.sluice.store.NamedEntry;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;

/** Adds and removes webhooks. A URL is a secret, so only its host is ever shown again. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class WebhookAdmin {
    /** The form as it was typed, with the connections joined by commas. */
    public record Draft(
            String name, String url, String format, String secret, List<String> events, String connections) {
        @Override
        public String toString() {
            return name;
        }
    }

    public record Shown(
            String id,
            String name,
            boolean fromFile,
            String host,
            Format format,
            List<Event> events,
            List<String> connections) {}

    @PersistenceContext
    private EntityManager store;

    @Inject
    private Steps steps;

    public List<Shown> list(Person by) {
        by.require(Role.ADMIN);
        return NamedEntry.all(store, StoredWebhook.class).stream()
                .map(WebhookAdmin::shown)
                .toList();
    }

    public void add(Person by, Draft draft) {
        by.require(Role.ADMIN);
        WebhookSettings settings = Entries.checked(() -> new WebhookSettings(
                Entries.name(draft.name()),
                draft.url().strip(),
                Values.choice(draft.format(), Format.values()),
                Typed.optional(draft.secret()),
                draft.events().stream()
                        .map(event -> Values.choice(event, Event.values()))
                        .toList(),
                Typed.items(draft.connections(), ",")));
        steps.commit(by, locked -> {
            Typed.requireConnections(locked, settings.connections());
            StoredWebhook webhook =
                    new StoredWebhook(Entries.newName(locked, StoredWebhook.class, draft.name()), false);
            webhook.configure(settings);
            locked.persist(webhook);
            return Step.of("add_webhook", shown(webhook).toString());
        });
    }

    /** Its undelivered notices are dropped. */
    public void remove(Person by, String id) {
        by.require(Role.ADMIN);
        steps.commit(by, locked -> {
            StoredWebhook webhook = Entries.editable(locked, StoredWebhook.class, id);
            locked.remove(webhook);
            return Step.of("remove_webhook", webhook.name());
        });
    }

    private static Shown shown(StoredWebhook stored) {
        WebhookSettings settings = stored.settings();
        return new Shown(
                stored.id(),
                stored.name(),
                stored.isFromFile(),
                WebUrls.parse(settings.url()).getHost(),
                settings.format(),
                settings.events(),
                settings.connections());
    }
}
