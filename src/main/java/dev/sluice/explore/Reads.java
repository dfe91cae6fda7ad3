package dev.sluice.explore;

import dev.sluice.catalog.Relation;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.guard.Lookup;
import dev.sluice.guard.ReadCheck;
import java.util.Optional;

/** Rows and plans from one database, as JSON. Whatever SQL is built here passes the guard like a client's own. */
final class Reads {
    private final Database database;
    private final int rowsReturned;
    private final String client;

    Reads(Database database, int rowsReturned, String client) {
        this.client = client;
        this.database = database;
        this.rowsReturned = rowsReturned;
    }

    String query(String sql) {
        return database.read(
                        visibility -> new ReadCheck(visibility).check(sql),
                        Caps.of(rowsReturned).by(client))
                .json();
    }

    String plan(String sql) {
        return database.read(
                        visibility -> new ReadCheck(visibility).checkPlan(sql),
                        Caps.of(rowsReturned).by(client))
                .json();
    }

    String sample(Optional<String> schema, String table, Optional<String> where, int limit) {
        int rows = Math.min(limit, rowsReturned);
        return database.read(
                        visibility -> {
                            Relation relation = new Lookup(visibility).relation(schema.orElse(null), table);
                            // The planner picks a cheaper way when it knows how few rows are wanted.
                            return new ReadCheck(visibility).checkSample(relation, where.orElse(""), rows + 1);
                        },
                        Caps.of(rows).by(client))
                .json();
    }
}
