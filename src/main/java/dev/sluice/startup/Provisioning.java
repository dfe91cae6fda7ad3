package dev.sluice.startup;

import dev.sluice.access.ClientAccount;
import dev.sluice.access.Passwords;
import dev.sluice.access.Tokens;
import dev.sluice.access.UserAccount;
import dev.sluice.access.openid.StoredProvider;
import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditTrail;
import dev.sluice.config.Configuration;
import dev.sluice.config.ConfigurationException;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.Environment;
import dev.sluice.config.Role;
import dev.sluice.config.WebhookSettings;
import dev.sluice.connection.StoredConnection;
import dev.sluice.notify.StoredWebhook;
import dev.sluice.store.Installation;
import dev.sluice.store.NamedEntry;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings the store in line with the configuration file, and makes what a first start needs, in one transaction. */
@Stateless
public class Provisioning {
    static final String ADMIN = "admin";

    @PersistenceContext
    private EntityManager store;

    @Inject
    private AuditTrail audit;

    /** Secrets made by this start. The store keeps only their hashes, so they can be shown just this once. */
    public record Issued(Optional<String> adminPassword, Optional<String> demoToken) {}

    public Issued provision(Environment environment, Configuration file) {
        Installation installation = Installation.locked(store);
        installation.follow(file.settings());
        boolean first = installation.start();
        apply(file);
        Optional<String> password = Optional.empty();
        if (environment.resetAdmin()) {
            password = admin(Optional.empty());
        } else if (first) {
            password = admin(environment.adminPassword());
        }
        boolean demo = first && environment.configFile().isEmpty();
        return new Issued(password, demo ? Optional.of(demo(environment)) : Optional.empty());
    }

    private void apply(Configuration file) {
        Map<String, StoredConnection> connections = reconcile(
                StoredConnection.class,
                StoredConnection::new,
                file.connections(),
                ConnectionSettings::name,
                StoredConnection::configure);
        requireNamesApart(file.connections());
        reconcile(
                ClientAccount.class,
                ClientAccount::new,
                file.clients(),
                Configuration.Client::name,
                (account, client) -> {
                    // One that comes in by OAuth alone gets a token that nobody knows.
                    account.useToken(Objects.requireNonNullElseGet(client.token(), Tokens::generate));
                    account.admit(client.oauth());
                    account.belongTo(client.owner());
                    account.offer(client.tools(), client.query());
                    account.grantOnly(ids(client.connections(), connections));
                });
        reconcile(UserAccount.class, UserAccount::new, file.users(), Configuration.User::name, (account, user) -> {
            account.assign(user.role());
            account.usePassword(user.password());
            account.useToken(user.token());
            account.linkTo(user.subject());
            account.limitTo(user.connections() == null ? null : ids(user.connections(), connections));
        });
        file.access()
                .approval()
                .forEach((name, rule) ->
                        Objects.requireNonNull(connections.get(name)).require(rule));
        reconcile(
                StoredProvider.class,
                (name, fromFile) -> new StoredProvider(fromFile),
                Stream.ofNullable(file.access().openId()).toList(),
                unused -> StoredProvider.NAME,
                StoredProvider::configure);
        reconcile(
                StoredWebhook.class,
                StoredWebhook::new,
                file.access().webhooks(),
                WebhookSettings::name,
                StoredWebhook::configure);
    }

    private static Set<String> ids(List<String> names, Map<String, StoredConnection> connections) {
        return names.stream()
                .map(name -> Objects.requireNonNull(connections.get(name)).id())
                .collect(Collectors.toSet());
    }

    /** A client names a cluster without its connection, so one made in the console must not share the name. */
    private void requireNamesApart(List<ConnectionSettings> declared) {
        for (StoredConnection stored : NamedEntry.all(store, StoredConnection.class)) {
            try {
                if (!stored.isFromFile()) {
                    declared.forEach(stored.settings()::requireNamesApartFrom);
                }
            } catch (IllegalArgumentException clash) {
                throw new ConfigurationException("The configuration file clashes with the connection '" + stored.name()
                        + "', which was made in the console. " + clash.getMessage());
            }
        }
    }

    /**
     * An entry that stays in the file keeps its id, and with it its pending changes. One that takes the name of an
     * entry made elsewhere gets a new id, so that it inherits neither grants nor changes.
     */
    private <E extends NamedEntry, D> Map<String, E> reconcile(
            Class<E> kind,
            BiFunction<String, Boolean, E> constructor,
            List<D> declared,
            Function<D, String> nameOf,
            BiConsumer<E, D> configure) {
        Map<String, E> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = declared.stream().map(nameOf).toList();
        for (E stored : NamedEntry.all(store, kind)) {
            if (stored.isFromFile() && names.contains(stored.name())) {
                entries.put(stored.name(), stored);
            } else if (stored.isFromFile() || names.stream().anyMatch(stored.name()::equalsIgnoreCase)) {
                store.remove(stored);
            }
        }
        // JPA inserts before it deletes, which would repeat a name.
        store.flush();
        for (D declaration : declared) {
            E entry = entries.computeIfAbsent(nameOf.apply(declaration), name -> constructor.apply(name, true));
            configure.accept(entry, declaration);
            store.persist(entry);
        }
        store.flush();
        return entries;
    }

    /** Gives the admin a password, unless the file declares that user. Returns it if it had to be made up. */
    private Optional<String> admin(Optional<String> chosen) {
        UserAccount admin = NamedEntry.all(store, UserAccount.class).stream()
                .filter(user -> user.name().equalsIgnoreCase(ADMIN))
                .findAny()
                .orElseGet(() -> new UserAccount(ADMIN, false));
        if (admin.isFromFile()) {
            return Optional.empty();
        }
        String password = chosen.orElseGet(Passwords::generate);
        admin.assign(Role.ADMIN);
        admin.usePassword(password);
        store.persist(admin);
        audit.append(
                List.of(new AuditEntry(Instant.now(), Actor.SYSTEM, "set_password", null, null, "ok", ADMIN, null)));
        return chosen.isPresent() ? Optional.empty() : Optional.of(password);
    }

    private String demo(Environment environment) {
        ConnectionSettings settings = DemoShop.create(environment.home());
        StoredConnection shop = new StoredConnection(settings.name(), false);
        shop.configure(settings);
        store.persist(shop);
        store.flush();
        String token = Tokens.generate();
        ClientAccount client = new ClientAccount("demo", false);
        client.useToken(token);
        client.grantOnly(Set.of(shop.id()));
        store.persist(client);
        return token;
    }
}
