package dev.sluice.wordpress.search;

import dev.sluice.wordpress.php.Lengths;
import dev.sluice.wordpress.replace.Hit;
import dev.sluice.wordpress.replace.Replacer;
import java.util.List;
import java.util.Optional;

/**
 * One stored value and the matches in it. The dry run and the real run both decide by this, so they cannot disagree.
 *
 * @param skipped why every match in it is left alone
 * @param failure why it cannot be replaced, which fails the whole change
 * @param after the units to store, if it changes
 */
record Cell(
        String before,
        Lengths lengths,
        List<Hit> hits,
        Optional<String> skipped,
        Optional<String> failure,
        Optional<String> after) {
    private static final int LARGEST_GROWTH = 32 << 20;

    /** Nothing if the value has no match. */
    static Optional<Cell> of(
            byte[] value, Field field, Search search, Replacer replacer, Optional<String> columnSkipped) {
        Lengths lengths = Lengths.of(value, field.isLatin1());
        String before = lengths.units(value);
        boolean overflows = replacer.overflows(before);
        List<Hit> hits = overflows ? List.of() : replacer.find(before);
        if (hits.isEmpty() && !overflows) {
            return Optional.empty();
        }
        Cell found = new Cell(before, lengths, hits, Optional.empty(), Optional.empty(), Optional.empty());
        Optional<String> skipped = columnSkipped.or(
                () -> field.isBinary() && !Lengths.isUtf8(value) ? Optional.of("binary data") : Optional.empty());
        if (skipped.isPresent()) {
            return Optional.of(new Cell(before, lengths, hits, skipped, Optional.empty(), Optional.empty()));
        }
        return Optional.of(
                overflows
                        ? found.failing("the value has more than " + Replacer.MOST_MATCHES + " matches")
                        : found.replaced(field, search));
    }

    private Cell replaced(Field field, Search search) {
        if (hits.stream().noneMatch(hit -> hit.outcome().isReplacement())) {
            return this;
        }
        if (lengths == Lengths.CHARACTERS && !search.isAscii()) {
            return failing(
                    "its lengths show that the site connects in latin1, so only ASCII text can be replaced safely");
        }
        if (Hit.growth(hits) > LARGEST_GROWTH) {
            return failing("the value would grow by more than " + (LARGEST_GROWTH >> 20) + " MB");
        }
        String result = Hit.apply(before, hits);
        return result.equals(before)
                ? this
                : new Cell(before, lengths, hits, skipped, field.misfit(lengths.utf8(result)), Optional.of(result));
    }

    private Cell failing(String reason) {
        return new Cell(before, lengths, hits, skipped, Optional.of(reason), Optional.empty());
    }
}
