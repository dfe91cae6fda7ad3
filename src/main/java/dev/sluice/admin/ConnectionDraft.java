package dev.sluice.admin;

import dev.sluice.config.AiLevel;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.ByteSize;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.EngineKind;
import dev.sluice.config.Environment;
import dev.sluice.config.GuardSettings;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A connection's form, as it was typed. An empty URL, password or key leaves the stored one. A new URL never gets the
 * stored password or key, which would hand them to whatever server it names.
 *
 * @param schemas joined by commas
 */
public record ConnectionDraft(
        String name,
        String url,
        String password,
        AiLevel level,
        boolean hideSecrets,
        boolean restrictToUserObjects,
        String schemas,
        String serviceAccountKey,
        boolean defaultCredentials,
        String costLimit) {

    /** Throws {@link ToolFailure} with what to correct. */
    ConnectionSettings over(@Nullable ConnectionSettings stored) {
        return Entries.checked(() -> {
            ConnectionSettings kept = url.isBlank() ? stored : null;
            DatabaseUrl target = withPassword(kept == null ? parse(url) : kept.url());
            GuardSettings guard = stored == null ? GuardSettings.DEFAULTS : stored.guard();
            return new ConnectionSettings(
                    stored == null ? Entries.name(name) : stored.name(),
                    target,
                    level,
                    new GuardSettings(
                            guard.hidden(),
                            hideSecrets,
                            restrictToUserObjects,
                            guard.allowedFunctions(),
                            guard.reviewedViews(),
                            Arrays.stream(schemas.split(","))
                                    .map(String::strip)
                                    .filter(each -> !each.isEmpty())
                                    .toList()),
                    stored == null ? List.of() : stored.clusters(),
                    stored == null ? List.of() : stored.dataProducts(),
                    target.engine() == EngineKind.BIGQUERY ? bigQuery(kept == null ? null : kept.bigQuery()) : null);
        });
    }

    static DatabaseUrl parse(String text) {
        return Entries.checked(
                () -> DatabaseUrls.parse(text, Environment.system().home()));
    }

    @Override
    public String toString() {
        return name;
    }

    private DatabaseUrl withPassword(DatabaseUrl target) {
        return password.isEmpty()
                ? target
                : new DatabaseUrl(
                        target.engine(),
                        target.address(),
                        target.database(),
                        target.user(),
                        password,
                        target.options());
    }

    private BigQuerySettings bigQuery(@Nullable BigQuerySettings kept) {
        String storedKey = (kept == null || defaultCredentials) ? null : kept.serviceAccountKey();
        return new BigQuerySettings(
                serviceAccountKey.isBlank() ? storedKey : serviceAccountKey,
                defaultCredentials,
                costLimit.isBlank() ? BigQuerySettings.DEFAULT_COST_LIMIT : ByteSize.parse(costLimit));
    }
}
