package dev.sluice.connection;

import dev.sluice.config.AiLevel;
import dev.sluice.config.ApprovalRule;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.Cluster;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DataProduct;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import dev.sluice.store.NamedEntry;
import dev.sluice.store.Store;
import dev.sluice.tool.Json;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection as the store keeps it. The whole URL is encrypted, since its options can hold secrets too. */
@Entity
@Table(name = "connections")
public class StoredConnection extends NamedEntry {
    @Column(name = "encrypted_url")
    private String encryptedUrl = "";

    private int approvers = ApprovalRule.DEFAULT.approvers();

    @Column(name = "self_approval")
    private boolean selfApproval = ApprovalRule.DEFAULT.selfApproval();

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

    /** Apart from its settings, so that a new rule does not reopen its pools. */
    public ApprovalRule approval() {
        return new ApprovalRule(approvers, selfApproval);
    }

    public void require(ApprovalRule rule) {
        approvers = rule.approvers();
        selfApproval = rule.selfApproval();
    }

    public void configure(ConnectionSettings settings) {
        encryptedUrl = Store.current().secrets().encrypt(Json.MAPPER.writeValueAsString(settings.url()));
        level = settings.level();
        guardJson = Json.MAPPER.writeValueAsString(settings.guard().following(stillFollowed(settings.guard())));
        Extras extras = new Extras(settings.clusters(), settings.dataProducts(), settings.bigQuery());
        encryptedExtras = Store.current().secrets().encrypt(Json.MAPPER.writeValueAsString(extras));
    }

    /** Hides these columns by name from now on, whatever the configuration file says. */
    public void follow(List<HiddenRule> columns) {
        GuardSettings guard = guard();
        guardJson = Json.MAPPER.writeValueAsString(
                guard.following(Stream.concat(guard.followed().stream(), columns.stream())
                        .distinct()
                        .toList()));
    }

    /** An admin who removes the last rule for a column's name stops its hiding wherever it has gone. */
    private List<HiddenRule> stillFollowed(GuardSettings next) {
        GuardSettings before = guardJson.isEmpty() ? next : guard();
        return before.followed().stream()
                .filter(followed -> names(next, followed.column()) || !names(before, followed.column()))
                .toList();
    }

    private static boolean names(GuardSettings guard, String column) {
        return guard.hidden().stream()
                .anyMatch(rule ->
                        column.matches("(?is)" + Pattern.quote(rule.column()).replace("*", "\\E.*\\Q")));
    }

    private GuardSettings guard() {
        return Json.MAPPER.readValue(guardJson, GuardSettings.class);
    }

    public ConnectionSettings settings() {
        DatabaseUrl url = Json.MAPPER.readValue(Store.current().secrets().decrypt(encryptedUrl), DatabaseUrl.class);
        Extras extras = Json.MAPPER.readValue(Store.current().secrets().decrypt(encryptedExtras), Extras.class);
        return new ConnectionSettings(
                name(), url, level, guard(), extras.clusters(), extras.dataProducts(), extras.bigQuery());
    }
}
