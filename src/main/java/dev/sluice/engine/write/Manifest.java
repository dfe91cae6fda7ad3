package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Archive;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first thing to read in a backup: what it holds, and how to make each table again.
 *
 * @param lines the form of the entries that hold rows
 * @param locked whether nobody could write between the backup and the change
 * @param code the functions and triggers that the change named, as they were
 */
record Manifest(
        int version,
        String changeId,
        Instant takenAt,
        String lines,
        boolean locked,
        List<Saved> tables,
        List<String> code) {
    static final int VERSION = 1;
    static final String ENTRY = "manifest.json";

    /**
     * @param entry the one that holds its rows, if they were saved
     * @param needs the tables that it is a partition of or inherits from, or that a view reads
     * @param hidden the columns that were hidden from AI clients
     */
    record Saved(
            RelationName name,
            Relation.Kind kind,
            Definition definition,
            TableState state,
            @Nullable String entry,
            List<RelationName> needs,
            List<String> hidden) {}

    static Manifest read(Archive.Input backup) throws IOException {
        try (InputStream entry = backup.entry(ENTRY)) {
            Manifest manifest = Json.MAPPER.readValue(entry.readAllBytes(), Manifest.class);
            requireVersion(manifest.version());
            return manifest;
        }
    }

    static void requireVersion(int version) {
        if (version != VERSION) {
            throw ToolFailure.refused(
                    "The backup is in format " + version + ", and this Sluice reads format " + VERSION + ".");
        }
    }

    /** Each table as it is now, in the same order. */
    List<TableState> states(Session session) throws SQLException, IOException {
        List<TableState> states = new ArrayList<>();
        for (Saved table : tables) {
            states.add(TableState.of(session, table.name(), table.entry() != null));
        }
        return states;
    }
}
