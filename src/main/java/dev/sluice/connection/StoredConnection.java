package dev.sluice.connection;

import dev.sluice.config.AiLevel;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.Cluster;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DataProduct;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    @Column(name = "encrypted_extras")
    private String encryptedExtras = "";

    /** Encrypted as one, for the clusters' URLs and the service-account key. */
    record Extras(
            List<Cluster> clusters,
            List<DataProduct> dataProducts,
            @Nullable BigQuerySettings bigQuery) {}

    protected StoredConnection() {}

    /** It must be configured before it is stored. */
    public StoredConnection(String name, boolean fromFile) {
        super(name, fromFile);
    }

    public void configure(ConnectionSettings settings) {
        encryptedUrl = Store.current().secrets().encrypt(Json.MAPPER.writeValueAsString(settings.url()));
        level = settings.level();
        guardJson = Json.MAPPER.writeValueAsString(settings.guard());
        Extras extras = new Extras(settings.clusters(), settings.dataProducts(), settings.bigQuery());
        encryptedExtras = Store.current().secrets().encrypt(Json.MAPPER.writeValueAsString(extras));
    }

    public ConnectionSettings settings() {
        DatabaseUrl url = Json.MAPPER.readValue(Store.current().secrets().decrypt(encryptedUrl), DatabaseUrl.class);
        Extras extras = Json.MAPPER.readValue(Store.current().secrets().decrypt(encryptedExtras), Extras.class);
        return new ConnectionSettings(
                name(),
                url,
                level,
                Json.MAPPER.readValue(guardJson, GuardSettings.class),
                extras.clusters(),
                extras.dataProducts(),
                extras.bigQuery());
    }
}
