package dev.sluice.change;

import dev.sluice.audit.Actor;
import dev.sluice.connection.OpenConnection;
import dev.sluice.engine.write.Digests;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who asks for what, where and why.
 *
 * @param proposerId an AI client's id, or a person's
 * @param subject the person behind the client's OAuth token; otherwise empty
 */
record Proposal(
        String proposerId,
        String subject,
        Actor proposer,
        OpenConnection connection,
        Request request,
        @Nullable String reason) {
    /** The reason is no part of it, since a model that retries words it anew. */
    String fingerprint() {
        return Digests.of(List.of(connection.id(), subject, request));
    }
}
