package dev.sluice.admin;

import dev.sluice.access.Passwords;
import dev.sluice.access.Person;
import dev.sluice.access.Tokens;
import dev.sluice.access.UserAccount;
import dev.sluice.config.Role;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import java.util.function.Consumer;

/** People's accounts. Nobody can lower or remove their own, so an admin always remains. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class UserAdmin {
    @PersistenceContext
    private EntityManager store;

    @Inject
    private Steps steps;

    public List<UserAccount> list(Person by) {
        by.require(Role.ADMIN);
        return NamedEntry.all(store, UserAccount.class);
    }

    public UserAccount find(Person by, String id) {
        by.require(Role.ADMIN);
        return Entries.find(store, UserAccount.class, id);
    }

    /** Without a password, the account is for a script, and needs a token. */
    public String create(Person by, String name, Role role, String password) {
        by.require(Role.ADMIN);
        UserAccount user = new UserAccount(Entries.name(name), false);
        user.assign(role);
        user.usePassword(password.isEmpty() ? null : Passwords.acceptable(password));
        steps.commit(by, locked -> {
            Entries.newName(locked, UserAccount.class, name);
            locked.persist(user);
            return Step.of("create_user", user.name() + ": " + role);
        });
        return user.id();
    }

    /** An empty password leaves the present one. */
    public void update(Person by, String id, Role role, String password) {
        by.require(Role.ADMIN);
        if (id.equals(by.id()) && (role != by.role() || !password.isEmpty())) {
            throw ToolFailure.refused(
                    "Only another admin can change your role. Change your password under your name in the menu.");
        }
        edit(by, id, "update_user", ": " + role + (password.isEmpty() ? "" : ", new password"), user -> {
            user.assign(role);
            if (!password.isEmpty()) {
                user.usePassword(Passwords.acceptable(password));
            }
        });
    }

    public String issueToken(Person by, String id) {
        by.require(Role.ADMIN);
        String token = Tokens.generate();
        edit(by, id, "issue_user_token", "", user -> user.useToken(token));
        return token;
    }

    public void revokeToken(Person by, String id) {
        by.require(Role.ADMIN);
        edit(by, id, "revoke_user_token", "", user -> user.useToken(null));
    }

    public void remove(Person by, String id) {
        by.require(Role.ADMIN);
        if (id.equals(by.id())) {
            throw ToolFailure.refused("Only another admin can remove your account.");
        }
        edit(by, id, "remove_user", "", store::remove);
    }

    private void edit(Person by, String id, String action, String detail, Consumer<UserAccount> change) {
        steps.commit(by, locked -> {
            UserAccount user = Entries.editable(locked, UserAccount.class, id);
            change.accept(user);
            return Step.of(action, user.name() + detail);
        });
    }
}
