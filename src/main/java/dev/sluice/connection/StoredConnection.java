package dev.sluice.connection;

import dev.sluice.config.AiLevel;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.GuardSettings;
import dev.sluice.store.NamedEntry;
import dev.sluice.store.Store;
import dev.sluice.tool.Json;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;

/** A connection as the store keeps it. The whole URL is encrypted, since its options can hold secrets too. */
@Entity
@Table(name = "connections")
public class StoredConnection extends NamedEntry {
    @Column(name = "encrypted_url")
    private String encryptedUrl = "";

    @Enumerated(EnumType.STRING)
    private AiLevel level = AiLevel.OFF;

    @Column(name = "guard_json")
    private String guardJson = "";

    protected StoredConnection() {}

    /** It must be configured before it is stored. */
    public StoredConnection(String name, boolean fromFile) {
        super(name, fromFile);
    }

    public void configure(ConnectionSettings settings) {
        encryptedUrl = Store.current().secrets().encrypt(Json.MAPPER.writeValueAsString(settings.url()));
        level = settings.level();
        guardJson = Json.MAPPER.writeValueAsString(settings.guard());
    }

    public ConnectionSettings settings() {
        DatabaseUrl url = Json.MAPPER.readValue(Store.current().secrets().decrypt(encryptedUrl), DatabaseUrl.class);
        return new ConnectionSettings(name(), url, level, Json.MAPPER.readValue(guardJson, GuardSettings.class));
    }
}
