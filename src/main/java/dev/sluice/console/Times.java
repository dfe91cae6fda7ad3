package dev.sluice.console;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Words times by their distance from now, which is right in every reader's time zone. */
@Named
@ApplicationScoped
public class Times {
    private static final DateTimeFormatter EXACT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** In UTC. */
    public String exact(Instant time) {
        return EXACT.format(time);
    }

    public String relative(Instant time) {
        Duration ahead = Duration.between(Instant.now(), time);
        if (ahead.isNegative() && ahead.abs().toMinutes() < 1) {
            return "just now";
        }
        String distance = distance(ahead.abs());
        return ahead.isNegative() ? distance + " ago" : "in " + distance;
    }

    private static String distance(Duration length) {
        if (length.toMinutes() < 1) {
            return length.toSeconds() + " s";
        }
        if (length.toHours() < 2) {
            return length.toMinutes() + " min";
        }
        return length.toDays() < 2 ? length.toHours() + " h" : length.toDays() + " days";
    }
}
