package dev.sluice.config;

import java.util.ArrayList;
import java.util.List;

/** Splits a name such as {@code hr."pay.2024".salary}, as people and models write it. */
public final class DottedName {
    private DottedName() {}

    /** A part may stand in double quotes or backticks, inside which the quote itself is doubled. */
    public static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        char open = 0;
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (open == 0 && next == '.') {
                parts.add(unquoted(text.substring(start, index).strip()));
                start = index + 1;
            } else if (next == open) {
                open = 0;
            } else if (open == 0 && (next == '"' || next == '`')) {
                open = next;
            }
        }
        parts.add(unquoted(text.substring(start).strip()));
        return parts;
    }

    private static String unquoted(String part) {
        String quote = part.startsWith("`") ? "`" : "\"";
        return part.length() > 1 && part.startsWith(quote) && part.endsWith(quote)
                ? part.substring(1, part.length() - 1).replace(quote + quote, quote)
                : part;
    }
}
