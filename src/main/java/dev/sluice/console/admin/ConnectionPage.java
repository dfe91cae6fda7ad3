package dev.sluice.console.admin;

import dev.sluice.admin.ConnectionAdmin;
import dev.sluice.admin.ConnectionDraft;
import dev.sluice.admin.ConnectionEntry;
import dev.sluice.config.AiLevel;
import dev.sluice.config.ByteSize;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.console.Words;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/** A connection's address and level. The fields for secrets start empty: what is stored never goes to the browser. */
@Named
@RequestScoped
public class ConnectionPage {
    @Inject
    private ConnectionAdmin connections;

    @Inject
    private ChosenConnection chosen;

    @Inject
    private Visitor visitor;

    @Inject
    private Words words;

    private String name = "";
    private String url = "";
    private String password = "";
    private AiLevel level = AiLevel.READ_ONLY;
    private boolean hideSecrets = true;
    private boolean restrictToUserObjects = true;
    private String schemas = "";
    private String serviceAccountKey = "";
    private boolean defaultCredentials;
    private String costLimit = "";
    private @Nullable String tested;

    @PostConstruct
    void load() {
        ConnectionEntry entry = chosen.getEntry();
        if (entry == null) {
            return;
        }
        ConnectionSettings settings = entry.settings();
        level = settings.level();
        hideSecrets = settings.guard().hideSecrets();
        restrictToUserObjects = settings.guard().restrictToUserObjects();
        schemas = words.list(settings.guard().schemas());
        if (settings.bigQuery() != null) {
            defaultCredentials = settings.bigQuery().defaultCredentials();
            costLimit = ByteSize.exactly(settings.bigQuery().costLimit());
        }
    }

    public void test() {
        Pages.attempt(() -> tested = "Connected. Tables and views on offer: "
                + connections.test(visitor.getPerson(), chosen.getId(), draft()) + ".");
    }

    public void save() {
        if (chosen.getId().isEmpty()) {
            Pages.attempt(() -> Pages.redirect(
                    "/console/admin/columns?id=" + connections.add(visitor.getPerson(), draft()),
                    "The connection is added. Choose what to hide, and then grant it to a client."));
        } else {
            Pages.perform(
                    () -> connections.update(visitor.getPerson(), chosen.getId(), draft()),
                    chosen.tab("connection"),
                    "Saved.");
        }
    }

    public void remove() {
        Pages.perform(
                () -> connections.remove(visitor.getPerson(), chosen.getId()),
                "/console/admin/connections",
                "The connection is removed.");
    }

    public boolean isBigQuery() {
        return !costLimit.isEmpty() || url.contains("bigquery:");
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    public String getPassword() {
        return password;
    }

    public void setPassword(String password) {
        this.password = password;
    }

    public AiLevel getLevel() {
        return level;
    }

    public void setLevel(AiLevel level) {
        this.level = level;
    }

    public boolean isHideSecrets() {
        return hideSecrets;
    }

    public void setHideSecrets(boolean hideSecrets) {
        this.hideSecrets = hideSecrets;
    }

    public boolean isRestrictToUserObjects() {
        return restrictToUserObjects;
    }

    public void setRestrictToUserObjects(boolean restrictToUserObjects) {
        this.restrictToUserObjects = restrictToUserObjects;
    }

    public String getSchemas() {
        return schemas;
    }

    public void setSchemas(String schemas) {
        this.schemas = schemas;
    }

    public String getServiceAccountKey() {
        return serviceAccountKey;
    }

    public void setServiceAccountKey(String serviceAccountKey) {
        this.serviceAccountKey = serviceAccountKey;
    }

    public boolean isDefaultCredentials() {
        return defaultCredentials;
    }

    public void setDefaultCredentials(boolean defaultCredentials) {
        this.defaultCredentials = defaultCredentials;
    }

    public String getCostLimit() {
        return costLimit;
    }

    public void setCostLimit(String costLimit) {
        this.costLimit = costLimit;
    }

    public @Nullable String getTested() {
        return tested;
    }

    private ConnectionDraft draft() {
        return new ConnectionDraft(
                name,
                url,
                password,
                level,
                hideSecrets,
                restrictToUserObjects,
                schemas,
                serviceAccountKey,
                defaultCredentials,
                costLimit);
    }
}
