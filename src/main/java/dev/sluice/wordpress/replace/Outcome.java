package dev.sluice.wordpress.replace;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What becomes of a match: the form in which it is replaced, or the reason it is left alone. */
public enum Outcome {
    PLAIN(null),
    SERIALIZED(null),
    JSON_ESCAPED(null),
    URL_ENCODED(null),
    /** Not a match: the length of a serialized string that holds one. */
    LENGTH(null),
    KEY("a key of a serialized array or object"),
    SYNTAX("part of serialized data that is not a string: a class name, a number or the syntax"),
    BROKEN("serialized data that does not parse"),
    PAYLOAD("a format of a PHP class's own"),
    TOO_DEEP("nested too deeply"),
    BREAKS_JSON("replacing it would leave invalid JSON");

    private final @Nullable String reason;

    Outcome(@Nullable String reason) {
        this.reason = reason;
    }

    /** Why the match is left alone; null if it is not. */
    public @Nullable String reason() {
        return reason;
    }

    public boolean isReplacement() {
        return reason == null && this != LENGTH;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
