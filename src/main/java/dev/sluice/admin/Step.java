package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An admin's action, as the audit trail will tell it.
 *
 * @param detail never a password, a token or a URL
 */
public record Step(String action, @Nullable String connection, String detail) {
    static Step of(String action, String detail) {
        return new Step(action, null, detail);
    }

    AuditEntry entry(Person by, String outcome, @Nullable String message) {
        return new AuditEntry(Instant.now(), Actor.user(by.name()), action, connection, null, outcome, detail, message);
    }
}
