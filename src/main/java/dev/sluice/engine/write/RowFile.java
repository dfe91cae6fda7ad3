package dev.sluice.engine.write;

import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of an archive that holds each changed row, before and after. */
record RowFile(int version, String changeId, List<Table> tables) {
    private static final String ENTRY = "rows.json";

    record Table(RelationName name, List<Field> fields, List<String> key, List<Pair> rows) {}

    record Pair(@Nullable List<String> before, @Nullable List<String> after) {
        List<String> values() {
            return Objects.requireNonNull(before != null ? before : after);
        }
    }

    static void write(Images images, Attempt attempt) throws IOException {
        List<Table> tables = images.sets().stream()
                .map(set -> new Table(
                        set.table.name(),
                        set.fields,
                        set.key,
                        set.rows.values().stream()
                                .filter(RowSet.Row::isChanged)
                                .map(row -> new Pair(row.before, row.after))
                                .toList()))
                .filter(table -> !table.rows().isEmpty())
                .toList();
        try (Archive.Output file = attempt.archive().create(Archive.ROWS)) {
            Json.MAPPER.writeValue(file.entry(ENTRY), new RowFile(Manifest.VERSION, attempt.changeId(), tables));
            file.finish();
        }
    }

    static RowFile read(Archive archive) throws IOException {
        try (Archive.Input file = archive.open(Archive.ROWS)) {
            file.verify();
            RowFile rows = Json.MAPPER.readValue(file.entry(ENTRY), RowFile.class);
            Manifest.requireVersion(rows.version());
            return rows;
        }
    }
}
