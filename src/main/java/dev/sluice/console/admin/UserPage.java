package dev.sluice.console.admin;

import dev.sluice.access.UserAccount;
import dev.sluice.admin.UserAdmin;
import dev.sluice.config.Role;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of users, and one user or a new one. */
@Named
@RequestScoped
public class UserPage {
    private static final String PAGE = "/console/admin/user?id=";
    private static final String LIST = "/console/admin/users";

    @Inject
    private UserAdmin users;

    @Inject
    private Visitor visitor;

    private @Nullable List<UserAccount> all;
    private String id = "";
    private @Nullable UserAccount account;
    private String name = "";
    private Role role = Role.VIEWER;
    private String password = "";

    @PostConstruct
    void load() {
        id = Pages.parameter("id");
        if (!id.isEmpty()) {
            Pages.attempt(() -> {
                account = users.find(visitor.getPerson(), id);
                role = account.role();
            });
        }
    }

    public List<UserAccount> getAll() {
        if (all == null) {
            all = users.list(visitor.getPerson());
        }
        return all;
    }

    public void save() {
        if (id.isEmpty()) {
            Pages.perform(() -> users.create(visitor.getPerson(), name, role, password), LIST, "The user is added.");
        } else {
            Pages.perform(() -> users.update(visitor.getPerson(), id, role, password), PAGE + id, "Saved.");
        }
    }

    public void issueToken() {
        Pages.attempt(() -> Pages.reveal(PAGE + id, users.issueToken(visitor.getPerson(), id)));
    }

    public void revokeToken() {
        Pages.perform(() -> users.revokeToken(visitor.getPerson(), id), PAGE + id, "The token no longer works.");
    }

    public void remove() {
        Pages.perform(() -> users.remove(visitor.getPerson(), id), LIST, "The user is removed.");
    }

    public String getId() {
        return id;
    }

    public @Nullable UserAccount getAccount() {
        return account;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public Role getRole() {
        return role;
    }

    public void setRole(Role role) {
        this.role = role;
    }

    public String getPassword() {
        return password;
    }

    public void setPassword(String password) {
        this.password = password;
    }
}
