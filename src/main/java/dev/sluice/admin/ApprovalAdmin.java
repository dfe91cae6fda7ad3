package dev.sluice.admin;

import dev.sluice.access.ClientAccount;
import dev.sluice.access.Person;
import dev.sluice.access.UserAccount;
import dev.sluice.config.ApprovalRule;
import dev.sluice.config.OAuthRule;
import dev.sluice.config.Role;
import dev.sluice.connection.StoredConnection;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What decides who may approve: a connection's rule, an approver's connections, and whose AI a client is. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ApprovalAdmin {
    @PersistenceContext
    private EntityManager store;

    @Inject
    private Steps steps;

    public ApprovalRule rule(Person by, String connectionId) {
        by.require(Role.ADMIN);
        return Entries.find(store, StoredConnection.class, connectionId).approval();
    }

    public void setRule(Person by, String connectionId, ApprovalRule rule) {
        by.require(Role.ADMIN);
        steps.commit(by, locked -> {
            StoredConnection connection = Entries.editable(locked, StoredConnection.class, connectionId);
            connection.require(rule);
            return new Step("set_approval", connection.name(), rule.toString());
        });
    }

    /** Limits a user to some connections, or with null to none, and says who they are to the provider. */
    public void describeUser(Person by, String userId, @Nullable Set<String> connectionIds, String typedSubject) {
        by.require(Role.ADMIN);
        String subject = Typed.optional(typedSubject);
        steps.commit(by, locked -> {
            UserAccount user = Entries.editable(locked, UserAccount.class, userId);
            if (user.issuer() != null) {
                throw ToolFailure.refused("This account comes from single sign-on, so its groups decide.");
            }
            if (connectionIds != null && user.role() != Role.APPROVER) {
                throw ToolFailure.invalid("Only an approver can be limited to connections.");
            }
            if (subject != null
                    && NamedEntry.all(locked, UserAccount.class).stream()
                            .anyMatch(other -> other.issuer() == null
                                    && !other.id().equals(userId)
                                    && subject.equals(other.subject()))) {
                throw ToolFailure.invalid("Another user has the same subject.");
            }
            List<String> names = connectionIds == null
                    ? null
                    : connectionIds.stream()
                            .map(id -> Entries.find(locked, StoredConnection.class, id)
                                    .name())
                            .sorted()
                            .toList();
            user.limitTo(connectionIds);
            user.linkTo(subject);
            return Step.of(
                    "update_user",
                    user.name() + ": connections " + (names == null ? "all" : names) + ", subject " + subject);
        });
    }

    /** Sets a client's owner, and which access tokens act as it: apps and groups have a line each. */
    public void describeClient(Person by, String clientId, String typedOwner, String apps, String groups) {
        by.require(Role.ADMIN);
        String owner = Typed.optional(typedOwner);
        OAuthRule rule = (apps.isBlank() && groups.isBlank())
                ? null
                : Entries.checked(() -> new OAuthRule(Typed.lines(apps), Typed.lines(groups)));
        steps.commit(by, locked -> {
            ClientAccount client = Entries.editable(locked, ClientAccount.class, clientId);
            if (owner != null && !isKnown(locked, owner)) {
                throw ToolFailure.invalid("There is no user " + Names.quoted(owner)
                        + ". Someone who uses single sign-on appears under Users once they have signed on.");
            }
            client.belongTo(owner);
            client.admit(rule);
            return Step.of("update_client", client.name() + ": owner " + owner + ", OAuth " + rule);
        });
    }

    /** Whether a client's owner means anyone yet. */
    public boolean isKnown(Person by, String owner) {
        by.require(Role.ADMIN);
        return isKnown(store, owner);
    }

    private static boolean isKnown(EntityManager store, String owner) {
        return NamedEntry.all(store, UserAccount.class).stream()
                .anyMatch(user -> user.person().goesBy(owner));
    }
}
