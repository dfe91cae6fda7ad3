package dev.sluice.store;

import dev.sluice.config.Settings;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.util.Optional;

/** The store's one row about itself: the settings, and whether the first start has happened. */
@Entity
@Table(name = "installation")
public class Installation {
    @Id
    private int id = 1;

    private boolean started;

    @Column(name = "rows_returned")
    private int rowsReturned;

    @Column(name = "change_expiry_seconds")
    private long changeExpirySeconds;

    @Column(name = "backup_retention_seconds")
    private long backupRetentionSeconds;

    @Column(name = "backup_limit_bytes")
    private long backupLimitBytes;

    @Column(name = "audit_retention_days")
    private int auditRetentionDays;

    @Column(name = "settings_from_file")
    private boolean settingsFromFile;

    protected Installation() {}

    public static Installation of(EntityManager store) {
        return store.find(Installation.class, 1);
    }

    /** Holds the row until the transaction ends, so that nodes starting together take turns. */
    public static Installation locked(EntityManager store) {
        store.createNativeQuery("UPDATE installation SET started = started").executeUpdate();
        return of(store);
    }

    /** Notes a start, and says whether it is the first. */
    public boolean start() {
        boolean first = !started;
        started = true;
        return first;
    }

    public Settings settings() {
        return new Settings(
                rowsReturned,
                Duration.ofSeconds(changeExpirySeconds),
                Duration.ofSeconds(backupRetentionSeconds),
                backupLimitBytes,
                auditRetentionDays);
    }

    public boolean hasSettingsFromFile() {
        return settingsFromFile;
    }

    /** Settings made in the console outlast a start, unless the file has some. Those taken out of the file stop working. */
    public void follow(Optional<Settings> inFile) {
        if (inFile.isPresent() || settingsFromFile) {
            configure(inFile.orElse(Settings.DEFAULTS));
        }
        settingsFromFile = inFile.isPresent();
    }

    public void configure(Settings settings) {
        auditRetentionDays = settings.auditRetentionDays();
        rowsReturned = settings.rowsReturned();
        changeExpirySeconds = settings.changeExpiry().toSeconds();
        backupRetentionSeconds = settings.backupRetention().toSeconds();
        backupLimitBytes = settings.backupLimit();
    }
}
