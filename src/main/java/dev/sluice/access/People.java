package dev.sluice.access;

import dev.sluice.access.openid.OpenId;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells which person a password, token or session belongs to, from a snapshot of the accounts. */
@ApplicationScoped
public class People {
    private static final int MOST_WAITING = 8;

    @PersistenceContext
    private EntityManager store;

    @Inject
    private AuditQueue audit;

    @Inject
    private OpenId openId;

    private final SignInThrottle throttle = new SignInThrottle();

    /** A check takes a core for a moment by design, so a flood of them must not take every core. */
    private final Semaphore checks = new Semaphore(1, true);

    private volatile List<UserAccount> accounts = List.of();

    /** Throws {@link ToolFailure} if there have been too many tries. */
    public Optional<Person> signIn(String name, String password, String address) {
        acquireCheck();
        try {
            throttle.admit(name, address, Instant.now());
            Optional<Person> person = check(name, password, address);
            person.ifPresent(unused -> throttle.succeeded(name, address));
            return person;
        } finally {
            checks.release();
        }
    }

    /** Text that changes whenever the person's password does, or the provider's settings that gave them their role. */
    public String passwordMark(String id) {
        return account(user -> user.id().equals(id))
                .map(user -> user.issuer() == null
                        ? user.passwordHash()
                        : openId.settings().map(Json.MAPPER::writeValueAsString).orElse("none"))
                .map(Tokens::hash)
                .orElse("");
    }

    private void acquireCheck() {
        try {
            if (checks.getQueueLength() < MOST_WAITING && checks.tryAcquire(10, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        throw new ToolFailure(ToolFailure.Code.BUSY, "Many people are signing in. Try again in a few seconds.");
    }

    private Optional<Person> check(String name, String password, String address) {
        Optional<UserAccount> account = account(user -> user.name().equalsIgnoreCase(name.strip()));
        boolean matches = Passwords.matches(
                password, account.map(UserAccount::passwordHash).orElse(null));
        // An unknown name is not recorded: it is often a password typed into the wrong field.
        Actor actor = Actor.user(account.map(UserAccount::name).orElse("(unknown)"));
        audit.add(new AuditEntry(
                Instant.now(), actor, "sign_in", null, null, matches ? "ok" : "refused", "from " + address, null));
        return account.filter(unused -> matches).map(UserAccount::person);
    }

    public Optional<Person> authenticate(@Nullable String authorizationHeader) {
        String hash = Tokens.hash(Tokens.bearer(authorizationHeader));
        return account(user -> hash.equals(user.tokenHash())).map(UserAccount::person);
    }

    /** The person as they are now, unless their account has been removed. */
    public Optional<Person> find(String id) {
        return account(user -> user.id().equals(id)).map(UserAccount::person);
    }

    public synchronized void reload() {
        accounts = List.copyOf(NamedEntry.all(store, UserAccount.class));
    }

    private Optional<UserAccount> account(Predicate<UserAccount> test) {
        return accounts.stream().filter(test).findFirst();
    }
}
