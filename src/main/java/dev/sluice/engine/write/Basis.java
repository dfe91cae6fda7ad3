package dev.sluice.engine.write;

import dev.sluice.catalog.Relation;
import dev.sluice.engine.Preview;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a preview saw, to which the change is held when it runs.
 *
 * @param tables a digest of the definitions
 * @param recorded whether the rows are to be imaged
 * @param exact whether each row must still have the same values
 * @param reached the rows that it overwrites or deletes, cascades included where they are recorded
 * @param rows each of them by a digest of its key, if they are few
 */
record Basis(
        String tables,
        boolean recorded,
        boolean exact,
        long reached,
        @Nullable Map<String, Seen> rows) {
    /** Past this, a write is destructive. */
    static final int FEW_ROWS = 1000;

    record Seen(String label, String digest) {}

    static Basis of(Preview preview) {
        return Json.MAPPER.readValue(Objects.requireNonNull(preview.basis()), Basis.class);
    }

    static String digest(List<Relation> tables) {
        return Digests.of(tables.stream()
                .map(table -> List.of(
                        table.name(),
                        table.columns(),
                        table.primaryKey(),
                        table.foreignKeys(),
                        table.checks(),
                        table.definition()))
                .toList());
    }

    static Map<String, Seen> seen(Images images, Session session) {
        Map<String, Seen> seen = new LinkedHashMap<>();
        for (RowSet set : images.sets()) {
            set.rows.forEach((key, row) -> seen.put(
                    Digests.of(List.of(set.table.name(), key)),
                    new Seen(set.label(row.values(), session), Digests.of(row.values()))));
        }
        return seen;
    }

    static ToolFailure conflict(String what) {
        return new ToolFailure(
                ToolFailure.Code.CONFLICT, what + " Nothing was applied. Look again, and propose it anew.");
    }

    String json() {
        return Json.MAPPER.writeValueAsString(this);
    }

    void requireSameRows(Images images, Session session) {
        if (rows == null) {
            requireFewMore(images.count());
            return;
        }
        Map<String, Seen> now = seen(images, session);
        now.forEach((id, row) -> {
            Seen then = rows.get(id);
            if (then == null) {
                throw conflict(row.label() + " was not in the preview, and would now be reached.");
            }
            if (exact && !then.digest().equals(row.digest())) {
                throw conflict(row.label() + " has changed since this was proposed.");
            }
        });
        rows.forEach((id, then) -> {
            if (exact && !now.containsKey(id)) {
                throw conflict(then.label() + " has been deleted or changed since this was proposed.");
            }
        });
    }

    void requireFewMore(long now) {
        if (reached >= 0 && now > (reached > FEW_ROWS ? reached + reached / 10 : reached)) {
            throw conflict("It would now reach " + now + " rows, and its preview showed " + reached + ".");
        }
    }
}
