package dev.sluice.console.review;

import dev.sluice.engine.TableEffect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A change's sample rows in one table, laid out for the eye: the key, then what changes, then a little context.
 *
 * @param omittedColumns how many unchanged columns are left out
 */
public record Diff(TableEffect effect, List<TableEffect.Heading> headings, List<Row> rows, int omittedColumns) {
    private static final int MOST_CONTEXT = 10;
    private static final int SHORT_VALUE = 40;

    /** A row that is {@code added}, {@code removed} or {@code changed}. */
    public record Row(String fate, List<Cell> cells) {}

    /** A value that goes from start, removed, end to start, added, end. One that stays has only a start. */
    public record Cell(String start, String removed, String added, String end) {
        static Cell of(String before, String after) {
            if (before.equals(after)) {
                return new Cell(before, "", "", "");
            }
            if (Math.max(before.length(), after.length()) <= SHORT_VALUE) {
                return new Cell("", before, after, "");
            }
            int shorter = Math.min(before.length(), after.length());
            int start = 0;
            while (start < shorter && before.charAt(start) == after.charAt(start)) {
                start++;
            }
            int end = 0;
            while (start + end < shorter
                    && before.charAt(before.length() - end - 1) == after.charAt(after.length() - end - 1)) {
                end++;
            }
            // Whole words are marked, which also keeps the halves of a surrogate pair together.
            while (start > 0 && isInWord(before.charAt(start - 1))) {
                start--;
            }
            while (end > 0 && isInWord(before.charAt(before.length() - end))) {
                end--;
            }
            return new Cell(
                    before.substring(0, start),
                    before.substring(start, before.length() - end),
                    after.substring(start, after.length() - end),
                    before.substring(before.length() - end));
        }

        public boolean isLong() {
            return start.length() + removed.length() + added.length() + end.length() > SHORT_VALUE;
        }

        public boolean changes() {
            return !removed.equals(added);
        }

        private static boolean isInWord(char letter) {
            return Character.isLetterOrDigit(letter) || Character.isSurrogate(letter);
        }
    }

    static Diff of(TableEffect effect) {
        List<TableEffect.Heading> all = effect.columns();
        List<Integer> places = IntStream.range(0, all.size()).boxed().toList();
        Set<Integer> shown = new LinkedHashSet<>();
        places.stream().filter(place -> all.get(place).key()).forEach(shown::add);
        places.stream()
                .filter(place -> effect.samples().stream()
                        .anyMatch(sample ->
                                sample.before() == null || cell(sample, place).changes()))
                .forEach(shown::add);
        shown.addAll(places.stream()
                .filter(place -> !shown.contains(place))
                .limit(MOST_CONTEXT)
                .toList());
        places.stream().filter(place -> all.get(place).hidden()).forEach(shown::add);
        List<Row> rows = effect.samples().stream()
                .map(sample -> new Row(
                        fate(sample),
                        shown.stream().map(place -> cell(sample, place)).toList()))
                .toList();
        return new Diff(effect, shown.stream().map(all::get).toList(), rows, all.size() - shown.size());
    }

    /** Named above the rows, since on a narrow screen some are out of sight. */
    public List<String> changedColumns() {
        return IntStream.range(0, headings.size())
                .filter(place ->
                        rows.stream().anyMatch(row -> row.cells().get(place).changes()))
                .mapToObj(place -> headings.get(place).name())
                .toList();
    }

    private static String fate(TableEffect.Sample sample) {
        if (sample.before() == null) {
            return "added";
        }
        return sample.after() == null ? "removed" : "changed";
    }

    private static Cell cell(TableEffect.Sample sample, int place) {
        List<String> before = Objects.requireNonNullElse(sample.before(), sample.after());
        return Cell.of(
                before.get(place),
                Objects.requireNonNullElse(sample.after(), before).get(place));
    }
}
