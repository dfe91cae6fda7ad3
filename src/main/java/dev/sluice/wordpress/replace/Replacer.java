package dev.sluice.wordpress.replace;

import dev.sluice.wordpress.php.PhpParser;
import dev.sluice.wordpress.php.PhpValue;
import dev.sluice.wordpress.php.PhpValue.Custom;
import dev.sluice.wordpress.php.PhpValue.Member;
import dev.sluice.wordpress.php.PhpValue.Members;
import dev.sluice.wordpress.php.PhpValue.Sized;
import dev.sluice.wordpress.php.PhpValue.Text;
import dev.sluice.wordpress.replace.Structures.Structure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Finds every match in a stored value, in one pass, so that nothing is replaced twice. A value is layers: serialized
 * PHP, JSON and escapes, in any order. Each layer is undone only to look inside it. What comes back is a list of ranges
 * of the original, so that bytes outside a match, and the lengths that enclose it, cannot change.
 */
public final class Replacer {
    public static final int MOST_MATCHES = 250_000;

    /** Serialized data or JSON inside a string of the same, this many times over. */
    private static final int DEEPEST_LAYER = 16;
    /** Escapes of escapes in free text, where nothing says which kind comes next. */
    private static final int DEEPEST_ESCAPE = 4;

    private static final Pattern ESCAPED_LENGTH = Pattern.compile("s:\\d++:\\\\");
    private static final Comparator<Hit> LEFTMOST_LONGEST =
            Comparator.comparingInt(Hit::start).thenComparingInt(hit -> -hit.end());

    /** A range that is one structure, with its hits. */
    private record Region(int start, int end, List<Hit> hits) {}

    private record Piece(Sized value, boolean isKey) {}

    private final Needle needle;

    /** The search must not be empty. */
    public Replacer(String search, String replacement, boolean ignoresCase) {
        needle = new Needle(search, replacement, ignoresCase);
    }

    /** ASCII text that every form of a match contains. It can be empty. */
    public String anchor() {
        return needle.anchor();
    }

    /** Whether a value has so many matches that {@link #find} must not be asked to list them. */
    public boolean overflows(String value) {
        return value.length() > MOST_MATCHES && needle.estimate(value) > MOST_MATCHES;
    }

    /** The hits in a value that is given in {@linkplain dev.sluice.wordpress.php.Lengths units}. */
    public List<Hit> find(String value) {
        return value(value, 0);
    }

    private List<Hit> value(String value, int layer) {
        if (!needle.mayBeIn(value)) {
            return List.of();
        }
        if (layer > DEEPEST_LAYER) {
            return leftAlone(value, Outcome.TOO_DEEP);
        }
        PhpParser parser = new PhpParser(value);
        PhpValue root = parser.valueAt(PhpParser.firstByte(value));
        if (root == null && PhpParser.looksSerialized(value)) {
            return leftAlone(value, parser.wasTooDeep() ? Outcome.TOO_DEEP : Outcome.BROKEN);
        }
        if (root == null
                || (root instanceof PhpValue.Atom
                        && !value.substring(root.end()).isBlank())) {
            return text(value, layer);
        }
        List<Hit> hits = serialized(value, root, layer);
        Hit.addShifted(hits, text(value.substring(root.end()), layer), root.end());
        return hits;
    }

    private List<Hit> text(String text, int layer) {
        return around(text, regions(text, layer, 0), gap -> matches(gap, 0));
    }

    /** The hits of some regions, and those that a function finds between them. */
    private List<Hit> around(String text, List<Region> regions, Function<String, List<Hit>> inGap) {
        List<Hit> hits = new ArrayList<>();
        int done = 0;
        for (Region region : regions) {
            Hit.addShifted(hits, inGap.apply(text.substring(done, region.start())), done);
            hits.addAll(region.hits());
            done = region.end();
        }
        Hit.addShifted(hits, inGap.apply(text.substring(done)), done);
        return hits;
    }

    /** The structures in some text, as it stands or under escapes. */
    private List<Region> regions(String text, int layer, int escapes) {
        if (!needle.mayBeIn(text)) {
            return List.of();
        }
        List<Region> regions = new ArrayList<>();
        for (Structure structure : Structures.in(text)) {
            regions.add(new Region(structure.start(), structure.end(), hitsOf(text, structure, layer)));
        }
        for (Escaping escaping : Escaping.values()) {
            if (escapes < DEEPEST_ESCAPE && text.indexOf(escaping.mark) >= 0) {
                regions = withEscaped(text, regions, escaping, layer, escapes + 1);
            }
        }
        return regions;
    }

    private List<Region> withEscaped(String text, List<Region> known, Escaping escaping, int layer, int escapes) {
        List<Region> all = new ArrayList<>();
        int from = 0;
        for (int index = 0; index <= known.size(); index++) {
            String gap =
                    text.substring(from, index < known.size() ? known.get(index).start() : text.length());
            Unescaped view = new Unescaped(escaping, gap);
            for (Region inner : view.differs() ? regions(view.text(), layer, escapes) : List.<Region>of()) {
                int start = view.origin(inner.start());
                int end = view.origin(inner.end());
                List<Hit> hits = new ArrayList<>();
                Hit.addShifted(hits, view.restore(inner.hits(), inner.start(), inner.end()), from);
                all.add(new Region(from + start, from + end, withSyntax(text, from + start, from + end, hits)));
            }
            if (index < known.size()) {
                all.add(known.get(index));
                from = known.get(index).end();
            }
        }
        return all;
    }

    private List<Hit> hitsOf(String text, Structure structure, int layer) {
        if (structure.value() != null) {
            return serialized(text, structure.value(), layer);
        }
        String source = text.substring(structure.start(), structure.end());
        List<Hit> hits = new ArrayList<>();
        Hit.addShifted(
                hits,
                structure.kind() == Structures.Kind.JSON ? json(source, layer) : leftAlone(source, Outcome.TOO_DEEP),
                structure.start());
        return hits;
    }

    private List<Hit> serialized(String source, PhpValue root, int layer) {
        List<Piece> pieces = new ArrayList<>();
        collect(root, pieces);
        List<Hit> hits = new ArrayList<>();
        for (Piece piece : pieces) {
            Sized sized = piece.value();
            String content = source.substring(sized.from(), sized.to());
            List<Hit> inner = piece.isKey()
                    ? leftAlone(content, Outcome.KEY)
                    : (sized instanceof Custom ? payload(content, layer + 1) : value(content, layer + 1));
            int growth = Hit.growth(inner);
            if (growth != 0) {
                String length = Integer.toString(content.length() + growth);
                hits.add(new Hit(sized.lengthStart(), sized.from() - 2, length, Outcome.LENGTH));
            }
            for (Hit hit : inner) {
                Outcome outcome = hit.outcome() == Outcome.PLAIN ? Outcome.SERIALIZED : hit.outcome();
                hits.add(new Hit(hit.start() + sized.from(), hit.end() + sized.from(), hit.text(), outcome));
            }
        }
        return withSyntax(source, root.start(), root.end(), hits);
    }

    /** A class may keep lengths or checksums of its own, so only the structures in its payload are changed. */
    private List<Hit> payload(String payload, int layer) {
        return layer > DEEPEST_LAYER
                ? leftAlone(payload, Outcome.TOO_DEEP)
                : around(payload, regions(payload, layer, 0), gap -> leftAlone(gap, Outcome.PAYLOAD));
    }

    private static void collect(PhpValue value, List<Piece> pieces) {
        if (value instanceof Sized sized) {
            pieces.add(new Piece(sized, false));
        } else if (value instanceof Members container) {
            for (Member member : container.members()) {
                if (member.key() instanceof Text key) {
                    pieces.add(new Piece(key, true));
                }
                collect(member.value(), pieces);
            }
        }
    }

    private List<Hit> json(String json, int layer) {
        if (!needle.mayBeIn(json)) {
            return List.of();
        }
        Unescaped view = new Unescaped(Escaping.JSON, json);
        String text = view.text();
        List<Hit> inStrings = new ArrayList<>();
        List<Hit> asTyped = new ArrayList<>(needle.in(json));
        List<Hit> strings = new ArrayList<>();
        int open = -1;
        for (int quote = text.indexOf('"'); quote >= 0; quote = text.indexOf('"', quote + 1)) {
            if (view.isEscaped(quote)) {
                continue;
            }
            if (open >= 0) {
                Hit.addShifted(inStrings, value(text.substring(open, quote), layer + 1), open);
                strings.add(new Hit(view.origin(open), view.origin(quote), null, Outcome.SYNTAX));
            }
            open = open < 0 ? quote + 1 : -1;
        }
        List<Hit> hits = view.restore(inStrings, 0, text.length());
        // Inside a string, only a search that was typed with its escapes means the JSON's own bytes.
        return withJsonSyntax(json, hits, needle.hasBackslash() ? asTyped : notInside(asTyped, strings));
    }

    /** Adds matches on the JSON's own bytes, such as {@code "color":"red"}, if it is still sound with them replaced. */
    private static List<Hit> withJsonSyntax(String json, List<Hit> hits, List<Hit> onSyntax) {
        if (onSyntax.isEmpty()) {
            return hits;
        }
        if (ESCAPED_LENGTH.matcher(json).find()) {
            return merge(
                    hits, onSyntax.stream().map(hit -> hit.as(Outcome.SYNTAX)).toList());
        }
        List<Hit> all = merge(hits, onSyntax);
        return Structures.isJson(Hit.apply(json, all))
                ? all
                : merge(
                        hits,
                        onSyntax.stream()
                                .map(hit -> hit.as(Outcome.BREAKS_JSON))
                                .toList());
    }

    /** The matches in text that holds no structure. One that shows escapes is replaced with the same escapes. */
    private List<Hit> matches(String text, int escapes) {
        if (!needle.mayBeIn(text)) {
            return List.of();
        }
        List<Hit> candidates = new ArrayList<>();
        for (Escaping escaping : Escaping.values()) {
            Unescaped view = new Unescaped(escaping, text);
            if (view.differs() && escapes < DEEPEST_ESCAPE) {
                for (Hit hit : matches(view.text(), escapes + 1)) {
                    if (view.shows(hit)) {
                        candidates.addAll(view.restore(List.of(hit), hit.start() - 1, hit.end() + 1));
                    }
                }
            }
        }
        if (candidates.isEmpty()) {
            return needle.in(text);
        }
        candidates.addAll(needle.in(text));
        candidates.sort(LEFTMOST_LONGEST);
        List<Hit> hits = new ArrayList<>();
        for (Hit candidate : candidates) {
            if (hits.isEmpty() || candidate.start() >= hits.get(hits.size() - 1).end()) {
                hits.add(candidate);
            }
        }
        return hits;
    }

    private List<Hit> leftAlone(String text, Outcome reason) {
        List<Hit> matches = matches(text, 0);
        return matches.isEmpty()
                ? matches
                : matches.stream().map(hit -> hit.as(reason)).toList();
    }

    /** Adds, as left alone, the matches in a structure that none of its strings accounts for. */
    private List<Hit> withSyntax(String source, int start, int end, List<Hit> hits) {
        List<Hit> others = new ArrayList<>();
        for (Hit hit : needle.in(source.substring(start, end))) {
            others.add(new Hit(start + hit.start(), start + hit.end(), null, Outcome.SYNTAX));
        }
        return merge(hits, others);
    }

    /** All of the first hits, and those of the others that overlap none of them. */
    private static List<Hit> merge(List<Hit> first, List<Hit> others) {
        List<Hit> merged = new ArrayList<>();
        int next = 0;
        for (Hit other : others) {
            while (next < first.size() && first.get(next).end() <= other.start()) {
                merged.add(first.get(next++));
            }
            if (next == first.size() || other.end() <= first.get(next).start()) {
                merged.add(other);
            }
        }
        merged.addAll(first.subList(next, first.size()));
        return merged;
    }

    private static List<Hit> notInside(List<Hit> hits, List<Hit> ranges) {
        List<Hit> outside = new ArrayList<>();
        int next = 0;
        for (Hit hit : hits) {
            while (next < ranges.size() && ranges.get(next).end() < hit.end()) {
                next++;
            }
            if (next == ranges.size() || hit.start() < ranges.get(next).start()) {
                outside.add(hit);
            }
        }
        return outside;
    }
}
