package dev.sluice.notify;

import dev.sluice.config.WebhookSettings;
import dev.sluice.store.SealedEntry;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** A webhook as the store keeps it. */
@Entity
@Table(name = "webhooks")
public class StoredWebhook extends SealedEntry {
    protected StoredWebhook() {}

    /** It must be configured before it is stored. */
    public StoredWebhook(String name, boolean fromFile) {
        super(name, fromFile);
    }

    public void configure(WebhookSettings settings) {
        seal(settings);
    }

    public WebhookSettings settings() {
        return unseal(WebhookSettings.class);
    }
}
