package dev.sluice.wordpress;

import dev.sluice.catalog.Relation;
import dev.sluice.connection.Database;
import dev.sluice.engine.mysql.MySqlEngine;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.search.DryRun;
import dev.sluice.wordpress.search.Progress;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Search;
import dev.sluice.wordpress.site.Install;
import dev.sluice.wordpress.site.Installs;
import dev.sluice.wordpress.site.OptionTable;
import dev.sluice.wordpress.site.SiteInfo;
import dev.sluice.wordpress.site.StoredValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the WordPress sites behind one connection. */
final class Sites {
    record Option(Relation table, String prefix, StoredValue value) {}

    @FunctionalInterface
    private interface Read<T> {
        T run(Connection connection, Visibility visibility) throws SQLException;
    }

    private final Database database;
    private final MySqlEngine engine;

    Sites(Database database) {
        if (!(database.engine() instanceof MySqlEngine mysql)) {
            throw ToolFailure.invalid("The WordPress tools need a MySQL or MariaDB connection, and '"
                    + database.settings().name() + "' is not one. list_connections shows each one's engine.");
        }
        this.database = database;
        engine = mysql;
    }

    static boolean canHoldOne(Database database) {
        return database.engine() instanceof MySqlEngine;
    }

    /** With no schema given and no default one, the installs of every schema. */
    List<SiteInfo> info(@Nullable String schema) {
        return read(database.confirmed(), (connection, visibility) -> {
            Lookup lookup = new Lookup(visibility);
            boolean everywhere = schema == null && lookup.defaultSchema().isEmpty();
            List<SiteInfo> sites = new ArrayList<>();
            for (String each : everywhere ? visibility.schemas() : List.of(lookup.schema(schema))) {
                for (Install install : new Installs(connection, visibility, each).all()) {
                    sites.add(SiteInfo.of(connection, visibility, install));
                }
            }
            return sites;
        });
    }

    Option option(OptionPlace place) {
        return database.inspect(cached -> read(cached, (connection, visibility) -> {
            Install install = new Installs(connection, visibility, place.schema()).pick(place.prefix());
            Relation table = install.options(place.blog());
            return new Option(
                    table, install.prefix(), new OptionTable(connection, visibility, table).require(place.name()));
        }));
    }

    Report dryRun(Search search, Progress progress) {
        return read(
                database.confirmed(), (connection, visibility) -> DryRun.of(connection, visibility, search, progress));
    }

    private <T> T read(Visibility visibility, Read<T> read) {
        return database.inReadSlot(() -> engine.readUncapped(connection -> read.run(connection, visibility)));
    }
}
