package dev.sluice.change;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change as people see it: what its client sees, and more.
 *
 * @param sql what runs, which is the submitted statement as the guard rewrote it
 */
public record Review(
        @JsonUnwrapped ChangeView change,
        String client,
        String submittedSql,
        String sql,
        Instant createdAt,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt) {}
