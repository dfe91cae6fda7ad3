package dev.sluice.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A page of a search in the store, newest first.
 *
 * @param next the place below which to go on; null if there is nothing older
 * @param unfinished whether the search ran out of time before it had filled the page
 */
public record Found<T>(List<T> rows, @Nullable Long next, boolean unfinished) {
    private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(80);

    /** Rows that are ordered by a number, their place. */
    public interface Source<T> {
        /** Where a stretch that ends below a place should begin; nothing if it may take in all that is older. */
        Optional<Long> floorBelow(long place);

        /** Those from one place and below another, highest first. */
        List<T> between(long floor, long ceiling, int limit);

        long placeOf(T row);
    }

    public static <T> Found<T> nothing() {
        return new Found<>(List.of(), null, false);
    }

    /**
     * No index serves a search for text, and each index would slow every call. So this reads a stretch at a time, and
     * returns what it has when its time is up.
     */
    public static <T> Found<T> scan(Source<T> source, long before, int limit) {
        long start = System.nanoTime();
        List<T> rows = new ArrayList<>();
        long ceiling = before;
        do {
            Optional<Long> floor = source.floorBelow(ceiling);
            rows.addAll(source.between(floor.orElse(0L), ceiling, limit + 1 - rows.size()));
            if (rows.size() > limit) {
                return cutAt(source, rows, source.placeOf(rows.get(limit)));
            }
            if (floor.isEmpty()) {
                return new Found<>(rows, null, false);
            }
            ceiling = floor.get();
        } while (System.nanoTime() - start < PATIENCE);
        return new Found<>(rows, ceiling, rows.size() < limit);
    }

    /** Rows that share a place stay on one page, or the next page would repeat or miss some. */
    private static <T> Found<T> cutAt(Source<T> source, List<T> rows, long place) {
        List<T> above = rows.stream().filter(row -> source.placeOf(row) > place).toList();
        return above.isEmpty()
                ? new Found<>(source.between(place, place + 1, Integer.MAX_VALUE), place, false)
                : new Found<>(above, place + 1, false);
    }
}
