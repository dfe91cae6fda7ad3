package dev.sluice.access.openid;

import dev.sluice.config.OpenIdSettings;
import dev.sluice.store.SealedEntry;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** The OpenID provider as the store keeps it. There is at most one, since it always has the same name. */
@Entity
@Table(name = "providers")
public class StoredProvider extends SealedEntry {
    public static final String NAME = "openid";

    protected StoredProvider() {}

    /** It must be configured before it is stored. */
    public StoredProvider(boolean fromFile) {
        super(NAME, fromFile);
    }

    public void configure(OpenIdSettings settings) {
        seal(settings);
    }

    public OpenIdSettings settings() {
        return unseal(OpenIdSettings.class);
    }
}
