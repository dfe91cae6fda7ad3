package dev.sluice.config;

import java.time.Duration;

/**
 * Limits that hold for every connection.
 *
 * @param rowsReturned the most rows in one answer
 * @param changeExpiry how long a change waits for a decision
 * @param backupRetention how long a change's backup and row images are kept
 * @param backupLimit the largest backup, in compressed bytes
 * @param auditRetentionDays how long audit entries are kept; 0 for ever
 */
public record Settings(
        int rowsReturned, Duration changeExpiry, Duration backupRetention, long backupLimit, int auditRetentionDays) {
    public static final Settings DEFAULTS = new Settings(200, Duration.ofHours(24), Duration.ofDays(30), 10L << 30, 0);
    public static final int MOST_ROWS = 100_000;
    public static final int MOST_AUDIT_DAYS = 36_500;
}
