package dev.sluice.wordpress.replace;

import dev.sluice.wordpress.php.PhpParser;
import dev.sluice.wordpress.php.PhpValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Finds the serialized PHP and the JSON that stand anywhere in some text, such as a block's attributes in a post. */
final class Structures {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(10_000)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    enum Kind {
        PHP,
        JSON,
        /** Serialized data whose end is unknown, since it is nested past the limit. */
        TOO_DEEP
    }

    record Structure(
            Kind kind, int start, int end, @Nullable PhpValue value) {}

    private Structures() {}

    /** The outermost ones, in order. A failed attempt is not retried from inside, so the time stays linear. */
    static List<Structure> in(String text) {
        List<Structure> found = new ArrayList<>();
        PhpParser php = new PhpParser(text);
        char @Nullable [] units = null;
        int done = 0;
        // The search goes from quote to quote, which is far quicker than looking at every byte.
        int quote = text.indexOf('"');
        while (quote >= 0) {
            int phpStart = phpStart(text, quote, done);
            int jsonStart = phpStart < 0 ? jsonStart(text, quote, done) : -1;
            if (phpStart >= 0) {
                PhpValue value = php.valueAt(phpStart);
                done = php.wasTooDeep() ? text.length() : php.position();
                if (value != null || php.wasTooDeep()) {
                    found.add(new Structure(value == null ? Kind.TOO_DEEP : Kind.PHP, phpStart, done, value));
                }
            } else if (jsonStart >= 0) {
                units = units == null ? text.toCharArray() : units;
                int length = jsonLength(units, jsonStart);
                done = jsonStart + Math.max(1, Math.abs(length));
                if (length > 0 && (jsonStart < quote || done == text.length())) {
                    found.add(new Structure(Kind.JSON, jsonStart, done, null));
                } else if (jsonStart == quote) {
                    done = quote + 1;
                }
            }
            // What ended before this quote leaves it to be looked at again.
            quote = text.indexOf('"', phpStart < 0 && jsonStart < 0 ? quote + 1 : done);
        }
        return found;
    }

    static boolean isJson(String text) {
        return jsonLength(text.toCharArray(), 0) == text.length();
    }

    /** Where the serialized value starts whose first quote this may be, or -1. */
    private static int phpStart(String text, int quote, int earliest) {
        if (quote < earliest + 4 || text.charAt(quote - 1) != ':' || !isDigit(text.charAt(quote - 2))) {
            return -1;
        }
        int start = quote;
        while (start > earliest && "0123456789:;{}.+-aibdsrRNOCEIFA".indexOf(text.charAt(start - 1)) >= 0) {
            start--;
        }
        PhpParser parser = new PhpParser(text);
        while (start < quote) {
            if ("aOCs".indexOf(text.charAt(start)) < 0 || (start > 0 && Character.isLetter(text.charAt(start - 1)))) {
                start++;
                continue;
            }
            parser.valueAt(start);
            if (parser.position() > quote || parser.wasTooDeep()) {
                return start;
            }
            start = Math.max(start + 1, parser.position() - 1);
        }
        return -1;
    }

    /** Where the JSON starts whose first quote this may be: with the text, or at the brackets before it. */
    private static int jsonStart(String text, int quote, int earliest) {
        if (earliest == 0 && "\"[{".indexOf(text.charAt(0)) >= 0) {
            return 0;
        }
        int start = -1;
        for (int at = quote - 1; at >= earliest && "[{ \t\r\n,0123456789".indexOf(text.charAt(at)) >= 0; at--) {
            if (text.charAt(at) == '[' || text.charAt(at) == '{') {
                start = at;
            }
        }
        return start;
    }

    /** The length of the JSON value at a place; if there is none, how far the attempt got, negated. */
    private static int jsonLength(char[] units, int start) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), units, start, units.length - start)) {
            long base = parser.currentLocation().getCharOffset();
            try {
                parser.nextToken();
                parser.skipChildren().finishToken();
                return (int) (parser.currentLocation().getCharOffset() - base);
            } catch (JacksonException notJson) {
                // The byte at which it failed may open the next structure.
                return (int) -Math.max(0, parser.currentLocation().getCharOffset() - base - 1);
            }
        }
    }

    private static boolean isDigit(char unit) {
        return unit >= '0' && unit <= '9';
    }
}
