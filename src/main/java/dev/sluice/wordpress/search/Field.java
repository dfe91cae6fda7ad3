package dev.sluice.wordpress.search;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column, with what the catalog does not say of it.
 *
 * @param type without its size, such as {@code varchar}
 * @param charset null for bytes, and for MySQL's JSON
 * @param stampsUpdates whether it is declared ON UPDATE CURRENT_TIMESTAMP
 */
record Field(
        String name,
        String quoted,
        String type,
        @Nullable String charset,
        long mostCharacters,
        long mostBytes,
        boolean stampsUpdates) {
    private static final Set<String> WIDE = Set.of("ucs2", "utf16", "utf16le", "utf32");
    private static final Charset LATIN1 = Charset.forName("windows-1252");

    boolean isText() {
        return type.endsWith("char") || type.endsWith("text") || type.equals("json");
    }

    boolean isBinary() {
        return type.endsWith("binary") || type.endsWith("blob");
    }

    boolean isChoice() {
        return type.equals("enum") || type.equals("set");
    }

    boolean isLatin1() {
        return "latin1".equals(charset);
    }

    /** Whether the server compares it in the order in which it sorts it. */
    boolean isOrdered() {
        return isInteger() || isText() || isBinary();
    }

    /** Whether a value that was read from it finds its row again. */
    boolean canAddress() {
        return !Set.of("float", "double", "bit").contains(type);
    }

    /** The server trims a CHAR, and MySQL reformats JSON. */
    boolean storesAsGiven() {
        return !type.equals("char") && !type.equals("json");
    }

    Object keyValue(ResultSet row, int index) throws SQLException {
        if (isInteger()) {
            return Key.number(row.getBigDecimal(index));
        }
        return isBinary() ? row.getBytes(index) : row.getString(index);
    }

    /** Where a value's bytes are bound. Text travels as UTF-8, whatever the column's character set. */
    String parameter() {
        return isBinary() ? "?" : "CONVERT(? USING utf8mb4)";
    }

    /** A quick condition that it holds some text. It may also hold when it does not. */
    String mayContain(String ascii, boolean ignoresCase) {
        // A literal, since the server prepares its search only for a constant. An underscore lets a few more rows by.
        String pattern = "x'25" + HexFormat.of().formatHex(ascii.getBytes(StandardCharsets.US_ASCII)) + "25'";
        String narrow = charset != null && WIDE.contains(charset) ? "CONVERT(" + quoted + " USING utf8mb4)" : quoted;
        // Relabelled as latin1, LIKE decodes nothing and uses Boyer-Moore, which it does not on binary strings.
        return "CONVERT(CAST(" + narrow + " AS BINARY) USING latin1) COLLATE "
                + (ignoresCase ? "latin1_general_ci" : "latin1_bin") + " LIKE _latin1 " + pattern;
    }

    /** Why it cannot hold a value. The server, in strict mode, is the judge of what this misses. */
    Optional<String> misfit(byte[] value) {
        boolean utf8 = charset == null || charset.startsWith("utf8");
        if (type.equals("json") || (value.length <= mostCharacters && (charset == null || charset.equals("utf8mb4")))) {
            return Optional.empty();
        }
        String text = new String(value, StandardCharsets.UTF_8);
        boolean inBytes = isBinary() || (utf8 && type.endsWith("text"));
        long length = inBytes ? value.length : text.codePointCount(0, text.length());
        long most = inBytes ? mostBytes : mostCharacters;
        if (length > most) {
            return Optional.of("the result would be " + length + (inBytes ? " bytes" : " characters")
                    + " long, and the column holds " + most);
        }
        return text.chars().allMatch(this::encodes)
                ? Optional.empty()
                : Optional.of("the result has a character that the column's character set, " + charset + ", lacks");
    }

    private boolean encodes(int character) {
        if (isLatin1()) {
            return character <= 0xff || LATIN1.newEncoder().canEncode((char) character);
        }
        return !Character.isSurrogate((char) character) || !("utf8".equals(charset) || "utf8mb3".equals(charset));
    }

    private boolean isInteger() {
        return type.endsWith("int") && !type.endsWith("point");
    }
}
