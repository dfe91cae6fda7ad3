package dev.sluice.wordpress.php;

import dev.sluice.wordpress.php.PhpValue.Atom;
import dev.sluice.wordpress.php.PhpValue.Custom;
import dev.sluice.wordpress.php.PhpValue.Member;
import dev.sluice.wordpress.php.PhpValue.Members;
import dev.sluice.wordpress.php.PhpValue.Text;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@code unserialize()} reads. A declared length or count is checked against the data, never allocated. */
public final class PhpParser {
    public static final int DEEPEST = 400;

    private static final Pattern OPENING = Pattern.compile("a:\\d++:\\{|[sSOCE]:\\d++:\\\\*+\"");
    private static final Pattern FLOAT = Pattern.compile("NAN|-?INF|[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private final String source;
    private int at;
    private boolean tooDeep;

    public PhpParser(String source) {
        this.source = source;
    }

    /** The value that a whole string holds, or null. As in WordPress, white space may lead and anything may follow. */
    public static @Nullable PhpValue parse(String source) {
        return new PhpParser(source).valueAt(firstByte(source));
    }

    /** Whether it opens as serialized data does, whether or not the rest parses. */
    public static boolean looksSerialized(String source) {
        int first = firstByte(source);
        return source.startsWith(":", first + 1)
                && OPENING.matcher(source).region(first, source.length()).lookingAt();
    }

    public static boolean isBroken(String source) {
        return looksSerialized(source) && parse(source) == null;
    }

    public static int firstByte(String source) {
        int first = 0;
        while (first < source.length() && " \t\n\r\0\u000b".indexOf(source.charAt(first)) >= 0) {
            first++;
        }
        return first;
    }

    /** Null if no whole value starts there. */
    public @Nullable PhpValue valueAt(int start) {
        at = start;
        tooDeep = false;
        return value(0);
    }

    /** How far the last attempt got. */
    public int position() {
        return at;
    }

    /** Whether the last attempt failed on nesting alone. */
    public boolean wasTooDeep() {
        return tooDeep;
    }

    private @Nullable PhpValue value(int depth) {
        int start = at;
        if (start + 1 >= source.length()) {
            return null;
        }
        char type = source.charAt(at++);
        if (!take(type == 'N' ? ';' : ':')) {
            return null;
        }
        return switch (type) {
            case 'N' -> new Atom(start, at);
            case 'b' -> atom(start, take('0') || take('1'));
            case 'i' -> atom(start, integer());
            case 'd' -> atom(start, floatingPoint());
            case 'r', 'R' -> atom(start, count() > 0);
            case 'E' -> atom(start, quoted() >= 0);
            case 'S' -> atom(start, escapedString());
            case 's' -> text(start);
            case 'a' -> members(start, null, depth);
            case 'O', 'C' -> object(start, type == 'C', depth);
            default -> null;
        };
    }

    private @Nullable PhpValue atom(int start, boolean read) {
        return read && take(';') ? new Atom(start, at) : null;
    }

    private @Nullable PhpValue text(int start) {
        int from = quoted();
        return from >= 0 && take(';') ? new Text(start, from, at) : null;
    }

    private @Nullable PhpValue object(int start, boolean custom, int depth) {
        int nameFrom = quoted();
        if (nameFrom < 0 || nameFrom == at - 1 || !take(':')) {
            return null;
        }
        String className = source.substring(nameFrom, at - 2);
        if (!custom) {
            return members(start, className, depth);
        }
        int lengthStart = at;
        int from = sized('{', '}');
        return from < 0 ? null : new Custom(start, className, lengthStart, from, at);
    }

    private @Nullable PhpValue members(int start, @Nullable String className, int depth) {
        int count = count();
        if (count < 0 || !take(':') || !take('{')) {
            return null;
        }
        if (depth == DEEPEST) {
            tooDeep = true;
            return null;
        }
        List<Member> members = new ArrayList<>();
        while (members.size() < count) {
            boolean isKey = at < source.length() && "isS".indexOf(source.charAt(at)) >= 0;
            PhpValue key = isKey ? value(depth) : null;
            PhpValue value = key == null ? null : value(depth + 1);
            if (key == null || value == null) {
                return null;
            }
            members.add(new Member(key, value));
        }
        return take('}') ? new Members(start, className, members, at) : null;
    }

    private int quoted() {
        return sized('"', '"');
    }

    /** Steps over a length and its content, and gives where the content starts, or -1. */
    private int sized(char open, char close) {
        int length = count();
        if (length < 0 || !take(':') || !take(open)) {
            return -1;
        }
        int from = at;
        if (length >= source.length() - from || source.charAt(from + length) != close) {
            return -1;
        }
        at = from + length + 1;
        return from;
    }

    private boolean escapedString() {
        int length = count();
        if (length < 0 || !take(':') || !take('"')) {
            return false;
        }
        for (int read = 0; read < length && at < source.length(); read++) {
            if (source.charAt(at++) == '\\' && !hexByte()) {
                return false;
            }
        }
        return take('"');
    }

    private boolean hexByte() {
        at = Math.min(at + 2, source.length());
        return HexFormat.isHexDigit(source.charAt(at - 2)) && HexFormat.isHexDigit(source.charAt(at - 1));
    }

    private boolean integer() {
        if (!take('-')) {
            take('+');
        }
        return digits() >= 0;
    }

    private boolean floatingPoint() {
        Matcher number = FLOAT.matcher(source).region(at, source.length());
        if (!number.lookingAt()) {
            return false;
        }
        at = number.end();
        return true;
    }

    private int count() {
        take('+');
        return digits();
    }

    /** Their value, which stops growing at the largest int; -1 if there are none. */
    private int digits() {
        int first = at;
        long value = 0;
        while (at < source.length() && source.charAt(at) >= '0' && source.charAt(at) <= '9') {
            value = Math.min(Integer.MAX_VALUE, value * 10 + source.charAt(at++) - '0');
        }
        return at == first ? -1 : (int) value;
    }

    private boolean take(char expected) {
        boolean found = at < source.length() && source.charAt(at) == expected;
        if (found) {
            at++;
        }
        return found;
    }
}
