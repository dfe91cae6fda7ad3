package dev.sluice.admin;

import dev.sluice.access.Person;
import dev.sluice.access.UserAccount;
import dev.sluice.audit.AuditTrail;
import dev.sluice.store.Installation;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import java.util.function.Function;

/** The transaction of one step. Steps take turns across nodes, so what one has checked still holds when it commits. */
@Stateless
public class AdminLedger {
    @PersistenceContext
    private EntityManager store;

    @Inject
    private AuditTrail audit;

    public void commit(Person by, Function<EntityManager, Step> work) {
        Installation.locked(store);
        // Otherwise two admins could remove each other at the same moment, and leave none.
        UserAccount account = store.find(UserAccount.class, by.id());
        if (account == null || account.role() != by.role()) {
            throw ToolFailure.refused("Your account has just been changed. Reload the page.");
        }
        Step step = work.apply(store);
        store.flush();
        audit.append(List.of(step.entry(by, "ok", null)));
    }
}
