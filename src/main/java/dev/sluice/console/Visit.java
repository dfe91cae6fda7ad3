package dev.sluice.console;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;

/**
 * All that a session knows of its person, so that a changed role or a removed account counts at once.
 *
 * @param passwordMark changes with the password, which thereby ends the person's other sessions
 */
record Visit(String personId, String passwordMark, Instant began, Instant lastActive) implements Serializable {
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(30);
    private static final Duration LONGEST = Duration.ofHours(12);

    boolean isOver(Instant now) {
        return now.isAfter(lastActive.plus(LONGEST_PAUSE)) || now.isAfter(began.plus(LONGEST));
    }

    Visit activeAt(Instant now) {
        return new Visit(personId, passwordMark, began, now);
    }
}
