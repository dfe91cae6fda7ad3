package dev.sluice.change;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a reviewer allows along with an approval.
 *
 * @param waiver an admin's reason for running without a backup
 * @param longestBlock how long the backup may keep other writers waiting
 */
public record Terms(@Nullable String waiver, Duration longestBlock) {
    public static final Terms USUAL = new Terms(null, Duration.ofSeconds(60));
}
