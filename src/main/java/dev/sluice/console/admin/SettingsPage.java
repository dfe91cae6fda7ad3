package dev.sluice.console.admin;

import dev.sluice.admin.SettingsAdmin;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;

/** The settings that hold for every connection. */
@Named
@RequestScoped
public class SettingsPage {
    @Inject
    private SettingsAdmin settings;

    @Inject
    private Visitor visitor;

    private boolean fromFile;
    private String rowsReturned = "";
    private String changeExpiry = "";
    private String backupRetention = "";
    private String backupLimit = "";
    private String auditRetentionDays = "";

    @PostConstruct
    void load() {
        SettingsAdmin.Draft current = settings.current(visitor.getPerson());
        fromFile = settings.isFromFile(visitor.getPerson());
        rowsReturned = current.rowsReturned();
        changeExpiry = current.changeExpiry();
        backupRetention = current.backupRetention();
        backupLimit = current.backupLimit();
        auditRetentionDays = current.auditRetentionDays();
    }

    public void save() {
        SettingsAdmin.Draft draft =
                new SettingsAdmin.Draft(rowsReturned, changeExpiry, backupRetention, backupLimit, auditRetentionDays);
        Pages.perform(() -> settings.update(visitor.getPerson(), draft), "/console/admin/settings", "Saved.");
    }

    public boolean isFromFile() {
        return fromFile;
    }

    public String getRowsReturned() {
        return rowsReturned;
    }

    public void setRowsReturned(String rowsReturned) {
        this.rowsReturned = rowsReturned;
    }

    public String getChangeExpiry() {
        return changeExpiry;
    }

    public void setChangeExpiry(String changeExpiry) {
        this.changeExpiry = changeExpiry;
    }

    public String getBackupRetention() {
        return backupRetention;
    }

    public void setBackupRetention(String backupRetention) {
        this.backupRetention = backupRetention;
    }

    public String getBackupLimit() {
        return backupLimit;
    }

    public void setBackupLimit(String backupLimit) {
        this.backupLimit = backupLimit;
    }

    public String getAuditRetentionDays() {
        return auditRetentionDays;
    }

    public void setAuditRetentionDays(String auditRetentionDays) {
        this.auditRetentionDays = auditRetentionDays;
    }
}
