package dev.sluice.wordpress;

import dev.sluice.change.ChangeAction;
import dev.sluice.change.Staged;
import dev.sluice.connection.Database;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.search.Search;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** Stages WordPress changes on one database, with real backups and no application server. */
final class Moves implements AutoCloseable {
    final Database database;
    private final DryRuns dryRuns = new DryRuns();
    private final SearchAction searches = new SearchAction(dryRuns);

    Moves(TestDatabase test, String... hidden) {
        database = new Database(test.hiding(hidden));
    }

    static Search search(String from, String to) {
        return new Search(from, to, null, null, false, false, false, false);
    }

    Report dryRun(Search search) {
        return dryRuns.run(database, search);
    }

    Staged apply(Search search) {
        return stage(search).applied();
    }

    Staged stage(Search search) {
        return stage(searches, Json.MAPPER.valueToTree(search));
    }

    Staged stage(ChangeAction action, JsonNode request) {
        return Staged.of(action, database, Path.of("target/test-backups"), request);
    }

    @Override
    public void close() {
        database.close();
    }
}
