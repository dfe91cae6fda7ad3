package dev.sluice.wordpress.replace;

import dev.sluice.wordpress.php.Lengths;
import java.util.BitSet;
import java.util.HexFormat;

/** A way in which text is written inside other text. */
enum Escaping {
    JSON('\\', Outcome.JSON_ESCAPED) {
        /** The last two are those of {@code addslashes()}. */
        private static final String LETTERS = "\"\\/bfnrt'0";

        private static final String MEANINGS = "\"\\/\b\f\n\r\t'\0";
        private static final int STANDARD = 8;

        @Override
        int decode(String text, int at, StringBuilder out) {
            int letter = at + 1 < text.length() ? LETTERS.indexOf(text.charAt(at + 1)) : -1;
            if (letter >= 0) {
                out.append(MEANINGS.charAt(letter));
                return 2;
            }
            int first = codeUnit(text, at);
            if (first < 0) {
                return 0;
            }
            int second = codeUnit(text, at + 6);
            boolean pair = second >= 0 && Character.isSurrogatePair((char) first, (char) second);
            if (!pair && Character.isSurrogate((char) first)) {
                return 0;
            }
            int codePoint = pair ? Character.toCodePoint((char) first, (char) second) : first;
            out.append(Lengths.UTF8_BYTES.units(Character.toString(codePoint)));
            return pair ? 12 : 6;
        }

        @Override
        String encode(String units, Style style) {
            boolean slashes = style.alwaysEscapes('/');
            // json_encode() escapes both unless told otherwise.
            boolean unicode = style.literal().nextSetBit(0x80) < 0
                    && (slashes || style.escaped().nextSetBit(0x80) >= 0);
            StringBuilder out = new StringBuilder();
            Lengths.UTF8_BYTES.text(units).chars().forEach(character -> {
                int letter = MEANINGS.indexOf(character);
                if (letter >= 0 && letter < STANDARD && (character != '/' || slashes)) {
                    out.append('\\').append(LETTERS.charAt(letter));
                } else if (character < ' ' || (character >= 0x80 && unicode)) {
                    out.append("\\u").append(HexFormat.of().toHexDigits((char) character));
                } else {
                    out.append((char) character);
                }
            });
            return Lengths.UTF8_BYTES.units(out.toString());
        }

        private static int codeUnit(String text, int at) {
            return text.startsWith("\\u", at) ? hex(text, at + 2, 4) : -1;
        }
    },

    URL('%', Outcome.URL_ENCODED) {
        @Override
        int decode(String text, int at, StringBuilder out) {
            int unit = hex(text, at + 1, 2);
            if (unit < 0) {
                return 0;
            }
            out.append((char) unit);
            return 3;
        }

        @Override
        String literal(String text) {
            return text.replace('+', ' ');
        }

        @Override
        String encode(String units, Style style) {
            HexFormat digits =
                    style.lowerCaseHex() ? HexFormat.of() : HexFormat.of().withUpperCase();
            StringBuilder out = new StringBuilder();
            units.chars().forEach(unit -> {
                boolean unreserved = unit < 0x80 && (Character.isLetterOrDigit(unit) || "-._~".indexOf(unit) >= 0);
                if (unreserved || (unit != '%' && unit < 0x80 && style.neverEscapes(unit))) {
                    out.append(unit == ' ' ? '+' : (char) unit);
                } else {
                    out.append('%').append(digits.toHexDigits((byte) unit));
                }
            });
            return out.toString();
        }
    };

    /** Which units some text escapes and which it does not, so that a replacement can be written like it. */
    record Style(BitSet escaped, BitSet literal, boolean lowerCaseHex) {
        boolean alwaysEscapes(int unit) {
            return escaped.get(unit) && !literal.get(unit);
        }

        boolean neverEscapes(int unit) {
            return literal.get(unit) && !escaped.get(unit);
        }
    }

    final char mark;
    final Outcome form;

    Escaping(char mark, Outcome form) {
        this.mark = mark;
        this.form = form;
    }

    /** Appends the meaning of the escape at a mark, and gives its length; 0 if it is no escape. */
    abstract int decode(String text, int at, StringBuilder out);

    abstract String encode(String units, Style style);

    /** The meaning of text that has no escapes, unit for unit. */
    String literal(String text) {
        return text;
    }

    static int hex(String text, int from, int digits) {
        for (int at = from; at < from + digits; at++) {
            if (at >= text.length() || !HexFormat.isHexDigit(text.charAt(at))) {
                return -1;
            }
        }
        return HexFormat.fromHexDigits(text, from, from + digits);
    }
}
