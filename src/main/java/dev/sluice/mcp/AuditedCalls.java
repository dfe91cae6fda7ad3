package dev.sluice.mcp;

import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs a call so that it leaves one audit entry, and so that no failure but a {@link ToolFailure} reaches the client. */
final class AuditedCalls {
    private static final Logger LOG = Logger.getLogger(AuditedCalls.class.getName());

    private final AuditQueue audit;

    AuditedCalls(AuditQueue audit) {
        this.audit = audit;
    }

    CompletableFuture<ObjectNode> run(
            Caller caller,
            String action,
            @Nullable String connection,
            JsonNode arguments,
            Supplier<CompletableFuture<ObjectNode>> work,
            Function<ToolFailure, ObjectNode> onFailure) {
        Instant start = Instant.now();
        return started(work).handle((result, thrown) -> {
            ToolFailure failure = thrown == null ? null : safe(action, thrown);
            try {
                audit.add(entry(start, caller, action, connection, arguments, failure));
            } catch (ToolFailure unrecorded) {
                failure = unrecorded;
            }
            return failure == null ? result : onFailure.apply(failure);
        });
    }

    private static CompletableFuture<ObjectNode> started(Supplier<CompletableFuture<ObjectNode>> work) {
        try {
            return work.get();
        } catch (RuntimeException thrown) {
            return CompletableFuture.failedFuture(thrown);
        }
    }

    private static ToolFailure safe(String action, Throwable thrown) {
        if ((thrown instanceof CompletionException ? thrown.getCause() : thrown) instanceof ToolFailure failure) {
            return failure;
        }
        LOG.log(Level.SEVERE, action + " failed", thrown);
        return new ToolFailure(
                ToolFailure.Code.UNAVAILABLE, "Sluice met an internal error. Its log has the cause: tell the user.");
    }

    private static AuditEntry entry(
            Instant start,
            Caller caller,
            String action,
            @Nullable String connection,
            JsonNode arguments,
            @Nullable ToolFailure failure) {
        return new AuditEntry(
                start,
                Actor.client(caller.name()),
                action,
                connection,
                null,
                failure == null ? "ok" : AuditEntry.outcomeOf(failure),
                arguments.isEmpty() ? null : Json.MAPPER.writeValueAsString(arguments),
                failure == null ? null : failure.getMessage());
    }
}
