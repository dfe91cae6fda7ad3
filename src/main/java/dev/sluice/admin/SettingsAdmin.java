package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.config.ByteSize;
import dev.sluice.config.Role;
import dev.sluice.config.Settings;
import dev.sluice.config.Values;
import dev.sluice.store.Installation;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** The limits that hold for every connection. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class SettingsAdmin {
    /** The settings as they are typed and shown. */
    public record Draft(
            String rowsReturned,
            String changeExpiry,
            String backupRetention,
            String backupLimit,
            String auditRetentionDays) {}

    @PersistenceContext
    private EntityManager store;

    @Inject
    private Steps steps;

    public Draft current(Person by) {
        by.require(Role.ADMIN);
        Settings settings = Installation.of(store).settings();
        return new Draft(
                String.valueOf(settings.rowsReturned()),
                Values.words(settings.changeExpiry()),
                Values.words(settings.backupRetention()),
                ByteSize.exactly(settings.backupLimit()),
                String.valueOf(settings.auditRetentionDays()));
    }

    public boolean isFromFile(Person by) {
        by.require(Role.ADMIN);
        return Installation.of(store).hasSettingsFromFile();
    }

    public void update(Person by, Draft draft) {
        by.require(Role.ADMIN);
        Settings settings = Entries.checked(() -> new Settings(
                Values.number(draft.rowsReturned().strip(), 1, Settings.MOST_ROWS),
                Values.duration(draft.changeExpiry()),
                Values.duration(draft.backupRetention()),
                ByteSize.parse(draft.backupLimit()),
                Values.number(draft.auditRetentionDays().strip(), 0, Settings.MOST_AUDIT_DAYS)));
        steps.commit(by, locked -> {
            Installation installation = Installation.of(locked);
            if (installation.hasSettingsFromFile()) {
                throw ToolFailure.refused("The settings come from the configuration file. Change them there.");
            }
            installation.configure(settings);
            return Step.of("update_settings", settings.toString());
        });
    }
}
