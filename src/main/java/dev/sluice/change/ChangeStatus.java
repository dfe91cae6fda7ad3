package dev.sluice.change;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a change stands. */
public enum ChangeStatus {
    PENDING,
    APPROVED,
    APPLIED,
    REJECTED,
    EXPIRED,
    FAILED;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether there is nothing left to wait for. */
    public boolean isSettled() {
        return this != PENDING && this != APPROVED;
    }
}
