package dev.sluice.wordpress;

import dev.sluice.access.Person;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import dev.sluice.config.Role;
import dev.sluice.connection.Connections;
import dev.sluice.connection.OpenConnection;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.search.Search;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;

/** What approvers can do with dry runs: start one, and watch and cancel any on their connections. They see what an AI client would. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Rehearsals {
    @Inject
    private Connections connections;

    @Inject
    private DryRuns dryRuns;

    @Inject
    private AuditQueue audit;

    @Resource
    private ManagedExecutorService executor;

    /** The connections that could hold a WordPress. */
    public List<String> connections(Person person) {
        return candidates(person).stream().map(OpenConnection::name).toList();
    }

    /** Returns at once. */
    public DryRunState start(Person person, String connection, Search search) {
        requireApprover(person);
        OpenConnection target = candidates(person).stream()
                .filter(candidate -> candidate.name().equals(connection))
                .findFirst()
                .orElseThrow(() -> ToolFailure.notFound("Choose a MySQL or MariaDB connection."));
        note(person, "dry_run", connection, search.checked());
        return dryRuns.start(target.database(), search, executor).state();
    }

    /** Those of this node, newest first. */
    public List<DryRunState> list(Person person) {
        requireApprover(person);
        return jobs(person).stream().map(DryRunJob::state).toList();
    }

    public void cancel(Person person, String id) {
        requireApprover(person);
        for (DryRunJob job : jobs(person)) {
            DryRunState state = job.state();
            if (state.id().equals(id) && state.isRunning()) {
                job.cancel(person.name());
                note(person, "cancel_dry_run", state.connection(), state.search());
            }
        }
    }

    private List<DryRunJob> jobs(Person person) {
        List<String> theirs = connections(person);
        return dryRuns.list().stream()
                .filter(job ->
                        person.limit() == null || theirs.contains(job.state().connection()))
                .toList();
    }

    private List<OpenConnection> candidates(Person person) {
        return connections.all().stream()
                .filter(connection -> person.decidesOn(connection.id()) && Sites.canHoldOne(connection.database()))
                .toList();
    }

    private void note(Person person, String action, String connection, Search search) {
        audit.add(new AuditEntry(
                Instant.now(),
                Actor.user(person.name()),
                action,
                connection,
                null,
                "ok",
                Json.MAPPER.writeValueAsString(search),
                null));
    }

    private static void requireApprover(Person person) {
        if (!person.has(Role.APPROVER)) {
            throw ToolFailure.refused("Only an approver or an admin can use dry runs.");
        }
    }
}
