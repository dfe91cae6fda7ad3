package dev.sluice.admin;

import dev.sluice.catalog.Relation;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.Environment;
import dev.sluice.connection.Database;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import java.util.Optional;
import java.util.function.Supplier;

/** Looks at a database under settings that are not stored yet. */
final class Probe {
    private Probe() {}

    /** Throws {@link ToolFailure}, in the driver's own words if it cannot connect: only admins read them. */
    static Visibility look(ConnectionSettings settings) {
        if (DatabaseUrls.sameDatabase(settings.url(), Environment.system().storeUrl())) {
            throw ownStore();
        }
        try (Database database = new Database(settings)) {
            Visibility visibility = explained(database, database::unchecked);
            // A pooler or a tunnel gives the store an address that no comparison of URLs would know.
            if (visibility.catalog().relations().stream().anyMatch(Probe::marksAStore)) {
                throw ownStore();
            }
            return visibility;
        }
    }

    /** Nothing if the database is down, which is no reason to refuse its settings. */
    static Optional<Visibility> lookIfUp(ConnectionSettings settings) {
        try {
            return Optional.of(look(settings));
        } catch (ToolFailure failure) {
            if (failure.code() == ToolFailure.Code.REFUSED) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    static Visibility explained(Database database, Supplier<Visibility> look) {
        try {
            return look.get();
        } catch (ToolFailure failure) {
            throw database.engine()
                    .connectFailure()
                    .map(cause -> new ToolFailure(ToolFailure.Code.UNAVAILABLE, "Sluice cannot connect: " + cause))
                    .orElse(failure);
        }
    }

    private static boolean marksAStore(Relation relation) {
        return relation.name().name().equals("installation")
                && relation.column("key_check").isPresent();
    }

    private static ToolFailure ownStore() {
        return ToolFailure.refused("This is Sluice's own store, which cannot be a connection.");
    }
}
