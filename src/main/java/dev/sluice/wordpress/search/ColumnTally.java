package dev.sluice.wordpress.search;

import dev.sluice.wordpress.php.Lengths;
import dev.sluice.wordpress.replace.Hit;
import dev.sluice.wordpress.replace.Outcome;
import dev.sluice.wordpress.search.Report.ColumnCount;
import dev.sluice.wordpress.search.Report.Excerpt;
import dev.sluice.wordpress.search.Report.Sample;
import dev.sluice.wordpress.search.Report.Skipped;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts what a dry run finds in one column, and keeps a sample of each form. */
final class ColumnTally {
    private static final int CONTEXT = 40;
    private static final int LONGEST_MATCH = 200;
    private static final int KEYS_LISTED = 5;

    private static final class Left {
        long matches;
        final List<String> keys = new ArrayList<>();
    }

    private final Table table;
    private final Field field;
    private final Map<Outcome, Long> forms = new EnumMap<>(Outcome.class);
    private final Map<String, Left> leftAlone = new LinkedHashMap<>();
    private final List<Sample> samples = new ArrayList<>();
    private long rows;

    ColumnTally(Table table, Field field) {
        this.table = table;
        this.field = field;
    }

    void add(Key key, Cell cell) {
        rows += cell.after().isPresent() ? 1 : 0;
        for (int index = 0; index < cell.hits().size(); index++) {
            Outcome outcome = cell.hits().get(index).outcome();
            if (outcome == Outcome.LENGTH) {
                continue;
            }
            Optional<String> reason = cell.skipped().or(() -> Optional.ofNullable(outcome.reason()));
            if (reason.isPresent()) {
                leave(key, reason.get());
            } else if (cell.after().isPresent() && forms.merge(outcome, 1L, Long::sum) == 1) {
                samples.add(sample(key, cell, cell.after().get(), index));
            }
        }
    }

    Optional<ColumnCount> count() {
        Map<String, Long> byLabel = new LinkedHashMap<>();
        forms.forEach((form, count) -> byLabel.put(form.label(), count));
        long replacements = forms.values().stream().mapToLong(Long::longValue).sum();
        return rows == 0 ? Optional.empty() : Optional.of(new ColumnCount(field.name(), rows, replacements, byLabel));
    }

    List<Sample> samples() {
        return samples;
    }

    List<Skipped> skipped() {
        return leftAlone.entrySet().stream()
                .map(entry -> new Skipped(
                        table.name(),
                        field.name(),
                        entry.getValue().matches,
                        entry.getKey(),
                        table.key().isEmpty() ? null : entry.getValue().keys))
                .toList();
    }

    private void leave(Key key, String reason) {
        Left left = leftAlone.computeIfAbsent(reason, unused -> new Left());
        left.matches++;
        if (left.keys.size() < KEYS_LISTED && !left.keys.contains(key.describe(table.key()))) {
            left.keys.add(key.describe(table.key()));
        }
    }

    private Sample sample(Key key, Cell cell, String after, int index) {
        Hit hit = cell.hits().get(index);
        int shift = Hit.growth(cell.hits().subList(0, index));
        return new Sample(
                table.name(),
                field.name(),
                key.describe(table.key()),
                hit.outcome().label(),
                excerpt(cell.before(), cell.lengths(), hit.start(), hit.end()),
                excerpt(after, cell.lengths(), hit.start() + shift, hit.end() + shift + Hit.growth(List.of(hit))));
    }

    private static Excerpt excerpt(String units, Lengths lengths, int start, int end) {
        int from = boundary(units, start - CONTEXT);
        int to = boundary(units, end + CONTEXT);
        int cut = end - start > LONGEST_MATCH ? boundary(units, start + LONGEST_MATCH) : end;
        return new Excerpt(
                (from > 0 ? "…" : "") + lengths.text(units.substring(Math.min(from, start), start)),
                lengths.text(units.substring(start, cut)) + (cut < end ? "…" : ""),
                lengths.text(units.substring(end, Math.max(to, end))) + (to < units.length() ? "…" : ""));
    }

    /** The place, or the start of the UTF-8 character that it is in. */
    private static int boundary(String units, int place) {
        int at = Math.max(0, Math.min(place, units.length()));
        while (at > Math.max(0, place - 3) && at < units.length() && (units.charAt(at) & 0xffc0) == 0x80) {
            at--;
        }
        return at;
    }
}
