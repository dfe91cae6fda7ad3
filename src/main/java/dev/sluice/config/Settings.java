package dev.sluice.config;

import java.time.Duration;

/**
 * Limits that hold for every connection.
 *
 * @param rowsReturned the most rows in one answer
 * @param changeExpiry how long a change waits for a decision
 */
public record Settings(int rowsReturned, Duration changeExpiry) {
    public static final Settings DEFAULTS = new Settings(200, Duration.ofHours(24));
}
