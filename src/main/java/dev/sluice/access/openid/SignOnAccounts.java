package dev.sluice.access.openid;

import dev.sluice.access.UserAccount;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditTrail;
import dev.sluice.config.GroupRole;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.config.Role;
import dev.sluice.connection.StoredConnection;
import dev.sluice.store.Installation;
import dev.sluice.store.NamedEntry;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives an account to someone whom the provider vouches for. It is found by subject: a name never leads to one. */
@Stateless
public class SignOnAccounts {
    @PersistenceContext
    private EntityManager store;

    @Inject
    private AuditTrail audit;

    /** The account's id; empty if their groups give them no role. */
    public Optional<String> admit(OpenIdSettings settings, Identity person, String address) {
        Installation.locked(store);
        List<UserAccount> accounts = NamedEntry.all(store, UserAccount.class);
        List<UserAccount> theirs = accounts.stream()
                .filter(account -> person.subject().equals(account.subject()))
                .toList();
        Optional<UserAccount> account = theirs.stream()
                .filter(linked -> linked.issuer() == null)
                .findAny()
                .or(() -> byGroups(settings, person, theirs, accounts));
        audit.append(List.of(new AuditEntry(
                Instant.now(),
                Actor.user(account.map(UserAccount::name).orElseGet(() -> freeName(person.name(), accounts))),
                "sign_on",
                null,
                null,
                account.isPresent() ? "ok" : "refused",
                "from " + address + ", subject " + person.subject() + ", groups " + new TreeSet<>(person.groups()),
                account.isPresent() ? null : "None of these groups has a role.")));
        return account.map(UserAccount::id);
    }

    private Optional<UserAccount> byGroups(
            OpenIdSettings settings, Identity person, List<UserAccount> theirs, List<UserAccount> accounts) {
        Optional<UserAccount> known = theirs.stream()
                .filter(account -> settings.issuer().equals(account.issuer()))
                .findAny();
        List<GroupRole> grants = settings.groups().stream()
                .filter(grant -> person.groups().contains(grant.group()))
                .toList();
        Optional<Role> role = grants.stream().map(GroupRole::role).max(Comparator.naturalOrder());
        if (role.isEmpty()) {
            // Which ends the sessions that they still have.
            known.ifPresent(store::remove);
            return Optional.empty();
        }
        UserAccount account = known.orElseGet(() -> new UserAccount(freeName(person.name(), accounts), false));
        account.linkTo(person.subject());
        account.madeBy(settings.issuer());
        account.assign(role.get());
        account.limitTo(role.get() == Role.APPROVER ? limit(grants) : null);
        store.persist(account);
        return Optional.of(account);
    }

    /** Groups add up, and one without a limit lifts it. */
    private @Nullable Set<String> limit(List<GroupRole> grants) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (GroupRole grant : grants) {
            if (grant.role() == Role.APPROVER && grant.connections() == null) {
                return null;
            }
            names.addAll(Objects.requireNonNullElse(grant.connections(), List.of()));
        }
        return NamedEntry.all(store, StoredConnection.class).stream()
                .filter(connection -> names.contains(connection.name()))
                .map(StoredConnection::id)
                .collect(Collectors.toSet());
    }

    /** The name {@code admin} is kept for the local account, which is the way back in. */
    private static String freeName(String wanted, List<UserAccount> accounts) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.add("admin");
        accounts.forEach(account -> taken.add(account.name()));
        String name = wanted;
        for (int number = 2; taken.contains(name); number++) {
            name = wanted + " (" + number + ")";
        }
        return name;
    }
}
