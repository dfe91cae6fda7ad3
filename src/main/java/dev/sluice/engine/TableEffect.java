package dev.sluice.engine;

import dev.sluice.catalog.RelationName;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a change does to one table.
 *
 * @param action a verb for the reviewer, such as {@code delete} or {@code drop}
 * @param cascade whether the table is reached through a foreign key or a dependency, and not by name
 * @param rows null if they were not counted
 * @param samples the first few rows, each with a value for every one of the columns
 */
public record TableEffect(
        RelationName table,
        String action,
        boolean cascade,
        @Nullable Long rows,
        List<Heading> columns,
        List<Sample> samples) {
    public static final int MOST_SAMPLES = 20;

    public record Heading(String name, boolean key, boolean hidden) {}

    /** Values as SQL, cut if long. A new row has no before, and a deleted one no after. */
    public record Sample(
            @Nullable List<String> before, @Nullable List<String> after) {}

    public static TableEffect of(RelationName table, String action, boolean cascade, @Nullable Long rows) {
        return new TableEffect(table, action, cascade, rows, List.of(), List.of());
    }

    TableEffect masked() {
        List<Sample> masked = samples.stream()
                .map(sample -> new Sample(masked(sample.before()), masked(sample.after())))
                .toList();
        return new TableEffect(table, action, cascade, rows, columns, masked);
    }

    private @Nullable List<String> masked(@Nullable List<String> values) {
        return values == null
                ? null
                : IntStream.range(0, values.size())
                        .mapToObj(index -> columns.get(index).hidden() ? "[hidden]" : values.get(index))
                        .toList();
    }
}
