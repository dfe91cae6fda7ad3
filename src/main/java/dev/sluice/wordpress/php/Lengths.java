package dev.sluice.wordpress.php;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * What the lengths in a serialized value count, which depends on the character set that the site connects with. Text is
 * worked on as <em>units</em>: a string with one char for each byte that PHP sees.
 */
public enum Lengths {
    /** WordPress's default: it connects in UTF-8, whatever the table's character set. */
    UTF8_BYTES,
    /** An old site that connects in latin1, where each character of the column is one byte. */
    CHARACTERS;

    /** The way of counting under which a value parses. Only a column of one byte a character leaves a choice. */
    public static Lengths of(byte[] utf8, boolean singleByteColumn) {
        return singleByteColumn
                        && PhpParser.isBroken(UTF8_BYTES.units(utf8))
                        && !PhpParser.isBroken(CHARACTERS.units(utf8))
                ? CHARACTERS
                : UTF8_BYTES;
    }

    public static boolean isUtf8(byte[] bytes) {
        return Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
    }

    public String units(byte[] utf8) {
        return new String(utf8, this == UTF8_BYTES ? ISO_8859_1 : UTF_8);
    }

    public String units(String text) {
        return units(text.getBytes(UTF_8));
    }

    public byte[] utf8(String units) {
        return units.getBytes(this == UTF8_BYTES ? ISO_8859_1 : UTF_8);
    }

    public String text(String units) {
        return new String(utf8(units), UTF_8);
    }
}
