package dev.sluice.config;

import dev.sluice.tool.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of bytes as people write them: {@code 10 GiB}, {@code 500MB}, {@code 1048576}. */
public final class ByteSize {
    private static final String PREFIXES = "KMGTP";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,6})?) ?(?:([KMGTP])(I?)B|B|BYTES)?");

    private ByteSize() {}

    /** Reads a size, or throws {@link IllegalArgumentException} with what to write */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (size.matches()) {
            BigDecimal unit = size.group(2) == null
                    ? BigDecimal.ONE
                    : BigDecimal.valueOf(size.group(3).isEmpty() ? 1000 : 1024)
                            .pow(PREFIXES.indexOf(size.group(2)) + 1);
            BigDecimal bytes = new BigDecimal(size.group(1)).multiply(unit);
            if (bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0) {
                return bytes.longValue();
            }
        }
        throw new IllegalArgumentException(Names.quoted(text) + " is not a size, such as 10 GiB, 500 MB or 1.5 TiB");
    }

    /** In binary units, to two decimals. */
    public static String format(long bytes) {
        int power = Math.min((Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10, PREFIXES.length());
        if (power <= 0) {
            return bytes + " B";
        }
        BigDecimal amount =
                BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1L << (10 * power)), 2, RoundingMode.HALF_UP);
        return amount.stripTrailingZeros().toPlainString() + " " + PREFIXES.charAt(power - 1) + "iB";
    }

    /** The same, or in bytes if that would round: for a form, which must save what it showed. */
    public static String exactly(long bytes) {
        return parse(format(bytes)) == bytes ? format(bytes) : bytes + " B";
    }
}
