package dev.sluice.change;

import dev.sluice.access.PublicAddress;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The calls on this node that wait for a change. Each is a future, and holds no thread. */
@ApplicationScoped
public class ChangeWaiters {
    @Inject
    private ChangeQueries queries;

    @Inject
    private PublicAddress address;

    private final Map<String, Set<Waiter>> byChange = new ConcurrentHashMap<>();

    private record Waiter(Instant deadline, CompletableFuture<ChangeView> answer) {}

    CompletableFuture<ChangeView> add(String id, Instant deadline) {
        Waiter waiter = new Waiter(deadline, new CompletableFuture<>());
        byChange.compute(id, (unused, present) -> {
            Set<Waiter> waiters = present == null ? ConcurrentHashMap.newKeySet() : present;
            waiters.add(waiter);
            return waiters;
        });
        return waiter.answer();
    }

    /** Answers at once those who wait for a change that this node has just settled. */
    void wake(ChangeView settled) {
        answer(settled, List.copyOf(byChange.getOrDefault(settled.changeId(), Set.of())));
    }

    /** Answers those whose time is up, and those whose change was settled without a {@link #wake} here. */
    void poll() {
        if (byChange.isEmpty()) {
            return;
        }
        // Taken before the query: a change that is newer than the query would look settled.
        List<String> awaited = List.copyOf(byChange.keySet());
        Set<String> open = Set.copyOf(queries.openIds());
        Instant now = Instant.now();
        for (String id : awaited) {
            List<Waiter> due = byChange.getOrDefault(id, Set.of()).stream()
                    .filter(waiter -> !open.contains(id) || !now.isBefore(waiter.deadline()))
                    .toList();
            if (!due.isEmpty()) {
                queries.find(id).ifPresent(change -> answer(change.view(address.base()), due));
            }
        }
    }

    private void answer(ChangeView view, List<Waiter> due) {
        byChange.computeIfPresent(view.changeId(), (unused, waiters) -> {
            due.forEach(waiters::remove);
            return waiters.isEmpty() ? null : waiters;
        });
        due.forEach(waiter -> waiter.answer().complete(view));
    }
}
