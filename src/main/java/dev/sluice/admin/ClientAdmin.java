package dev.sluice.admin;

import dev.sluice.access.ClientAccount;
import dev.sluice.access.Person;
import dev.sluice.access.Tokens;
import dev.sluice.config.Role;
import dev.sluice.config.ToolSet;
import dev.sluice.connection.StoredConnection;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The accounts of AI clients. A token is returned by the step that makes it, and cannot be read again. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ClientAdmin {
    /** What a client may do, and until when. */
    public record Terms(
            Set<String> connectionIds,
            ToolSet tools,
            boolean mayQuery,
            @Nullable Instant expiresAt) {}

    public record Created(String id, String token) {}

    @PersistenceContext
    private EntityManager store;

    @Inject
    private Steps steps;

    public List<ClientAccount> list(Person by) {
        by.require(Role.ADMIN);
        return NamedEntry.all(store, ClientAccount.class);
    }

    public ClientAccount find(Person by, String id) {
        by.require(Role.ADMIN);
        return Entries.find(store, ClientAccount.class, id);
    }

    public Created create(Person by, String name, Terms terms) {
        by.require(Role.ADMIN);
        String token = Tokens.generate();
        ClientAccount client = new ClientAccount(Entries.name(name), false);
        client.useToken(token);
        steps.commit(by, locked -> {
            Entries.newName(locked, ClientAccount.class, name);
            String detail = agree(locked, client, terms);
            locked.persist(client);
            return Step.of("create_client", detail);
        });
        return new Created(client.id(), token);
    }

    public void update(Person by, String id, Terms terms) {
        by.require(Role.ADMIN);
        steps.commit(
                by,
                locked -> Step.of(
                        "update_client", agree(locked, Entries.editable(locked, ClientAccount.class, id), terms)));
    }

    /** The old token stops working. A revoked client works again, with the new one. */
    public String rotate(Person by, String id) {
        by.require(Role.ADMIN);
        String token = Tokens.generate();
        edit(by, id, "rotate_client", client -> client.useToken(token));
        return token;
    }

    public void revoke(Person by, String id) {
        by.require(Role.ADMIN);
        edit(by, id, "revoke_client", ClientAccount::revoke);
    }

    public void remove(Person by, String id) {
        by.require(Role.ADMIN);
        edit(by, id, "remove_client", store::remove);
    }

    private void edit(Person by, String id, String action, Consumer<ClientAccount> change) {
        steps.commit(by, locked -> {
            ClientAccount client = Entries.editable(locked, ClientAccount.class, id);
            change.accept(client);
            return Step.of(action, client.name());
        });
    }

    private static String agree(EntityManager store, ClientAccount client, Terms terms) {
        Instant end = terms.expiresAt();
        if (end != null && !end.equals(client.expiresAt()) && end.isBefore(Instant.now())) {
            throw ToolFailure.invalid("That day has passed. To stop a client now, revoke its token.");
        }
        List<String> granted = terms.connectionIds().stream()
                .map(id -> Entries.find(store, StoredConnection.class, id).name())
                .sorted()
                .toList();
        client.grantOnly(terms.connectionIds());
        client.offer(terms.tools(), terms.mayQuery());
        client.expireAt(end);
        return client.name() + ": connections " + granted + ", tools " + terms.tools() + ", query " + terms.mayQuery()
                + ", expires " + (end == null ? "never" : end);
    }
}
