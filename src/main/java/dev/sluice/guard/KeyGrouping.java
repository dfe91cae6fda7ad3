package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.guard.Tokens.Range;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps {@code GROUP BY} a primary key working. A derived table has no key, so the table's other columns that the
 * statement uses join the list. The key decides each of them, so the groups stay the same.
 */
final class KeyGrouping {
    private static final Set<String> QUANTIFIERS = Set.of("ALL", "DISTINCT");
    private static final Set<String> END_OF_LIST =
            Set.of(") FROM HAVING WINDOW ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT ON RETURNING".split(" "));
    /** Types with no equality, which can only be used inside an aggregate or a cast. */
    private static final Set<String> UNGROUPABLE =
            Set.of("json", "xml", "point", "line", "lseg", "box", "path", "polygon", "circle");

    private final Outline outline;
    private final Tokens tokens;
    private final Rewrite rewrite;

    KeyGrouping(Outline outline, Rewrite rewrite) {
        this.outline = outline;
        this.tokens = outline.tokens();
        this.rewrite = rewrite;
    }

    void complete(Map<Mention, Shield> derived) {
        if (outline.groupings().isEmpty()) {
            return;
        }
        Set<String> used = Loose.namesIn(tokens, tokens.all());
        boolean star = tokens.anyIn(tokens.all(), token -> token.is("*"));
        derived.forEach((mention, shield) -> {
            Integer list = outline.groupings().get(mention.block());
            if (list != null && mention.aliasColumns() == Mention.NONE) {
                complete(
                        mention,
                        shield,
                        tokens.skip(list, QUANTIFIERS),
                        star ? shield.mask().kept() : used);
            }
        });
    }

    private void complete(Mention mention, Shield shield, int list, Set<String> used) {
        String handle = tokens.name(mention.handleToken());
        List<Range> selected = items(afterQuantifier(mention.block() + 1));
        Set<String> grouped = new HashSet<>();
        for (Range item : items(list)) {
            Range expression = item;
            if (item.to() == item.from() + 1 && tokens.get(item.from()).text().matches("\\d{1,4}")) {
                int ordinal = Integer.parseInt(tokens.get(item.from()).text());
                expression = ordinal >= 1 && ordinal <= selected.size() ? selected.get(ordinal - 1) : item;
            }
            addColumn(expression, handle, grouped);
        }
        List<String> key = shield.relation().primaryKey();
        if (key.isEmpty() || !grouped.containsAll(key)) {
            return;
        }
        Dialect dialect = tokens.dialect();
        int last = endOfList(list) - 1;
        for (Column column : shield.visibleColumns()) {
            if (used.contains(Loose.name(column.name()))
                    && !grouped.contains(column.name())
                    && !UNGROUPABLE.contains(HiddenColumns.bareType(column))) {
                rewrite.append(last, ", " + dialect.quote(handle) + "." + dialect.quote(column.name()));
            }
        }
    }

    /** Takes {@code id}, {@code u.id} and either with an alias after it. */
    private void addColumn(Range expression, String handle, Set<String> grouped) {
        int end = tokens.afterName(expression.from());
        int rest = expression.to() - end;
        boolean plain = rest == 0 || (rest == 1 && tokens.isName(end)) || (rest == 2 && tokens.is(end, "AS"));
        boolean ours = end == expression.from() + 1 || tokens.name(end - 3).equals(handle);
        if (tokens.isName(expression.from()) && plain && ours) {
            grouped.add(tokens.name(end - 1));
        }
    }

    private int afterQuantifier(int index) {
        return tokens.follow(index, "DISTINCT", "ON") ? tokens.after(index + 2) : tokens.skip(index, QUANTIFIERS);
    }

    private List<Range> items(int from) {
        return tokens.split(new Range(from, endOfList(from)), ",");
    }

    private int endOfList(int from) {
        return tokens.find(new Range(from, tokens.size()), END_OF_LIST);
    }
}
