package dev.sluice.admin;

import dev.sluice.access.Clients;
import dev.sluice.access.People;
import dev.sluice.access.Person;
import dev.sluice.access.openid.OpenId;
import dev.sluice.connection.Connections;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.function.Function;

/** Commits a step and puts it into effect on this node at once. Other nodes follow at their next heartbeat. */
@ApplicationScoped
public class Steps {
    @Inject
    private AdminLedger ledger;

    @Inject
    private Connections connections;

    @Inject
    private Clients clients;

    @Inject
    private People people;

    @Inject
    private OpenId openId;

    void commit(Person by, Function<EntityManager, Step> work) {
        ledger.commit(by, work);
        connections.reload();
        clients.reload();
        people.reload();
        openId.reload();
    }
}
