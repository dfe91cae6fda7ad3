package dev.sluice.change;

import java.util.List;
import java.util.function.Function;

/** Some changes, and whether more were left out. */
public record Listing<T>(List<T> changes, boolean truncated) {
    /** Takes up to one change more than the limit, which is how a cut shows. */
    static <T> Listing<T> of(List<Change> found, int limit, Function<Change, T> shape) {
        return new Listing<>(found.stream().limit(limit).map(shape).toList(), found.size() > limit);
    }
}
