package dev.sluice.tool;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The AI client behind a call. It travels as an argument from the edge down, never in a thread-local: a call can
 * change threads, and a pooled thread's identity may be another caller's.
 *
 * @param connectionIds the connections granted to the client
 * @param subject the person an OAuth token was issued to; null for a static token
 * @param dataProductsOnly whether the client is offered the data-product tools alone
 * @param mayQuery whether the client is offered the {@code query} tool
 */
public record Caller(
        String clientId,
        String name,
        Set<String> connectionIds,
        @Nullable String subject,
        boolean dataProductsOnly,
        boolean mayQuery) {

    /** A client with a static token and the default set of tools. */
    public Caller(String clientId, String name, Set<String> connectionIds) {
        this(clientId, name, Set.copyOf(connectionIds), null, false, false);
    }

    /** The same client, as one person uses it through OAuth. Reviewers and the audit trail see both names. */
    public Caller actingFor(String personsSubject, String personsName) {
        return new Caller(
                clientId, name + " (" + personsName + ")", connectionIds, personsSubject, dataProductsOnly, mayQuery);
    }

    /** Tells apart the people who share a client; empty for its static token. */
    public String subjectOrEmpty() {
        return subject == null ? "" : subject;
    }
}
