package dev.sluice.guard;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How much a write can harm, as far as its text tells, from least to most. */
public enum WriteKind {
    /** Adds or changes rows that it picks, or adds to the schema. */
    WRITE,
    /** Loses no rows, but changes who can do what, or what other statements mean. */
    SENSITIVE,
    /** Can lose data wholesale. */
    DESTRUCTIVE,
    /** Could do anything. */
    UNRECOGNISED;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
