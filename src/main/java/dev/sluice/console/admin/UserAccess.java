package dev.sluice.console.admin;

import dev.sluice.access.UserAccount;
import dev.sluice.admin.ApprovalAdmin;
import dev.sluice.admin.ConnectionAdmin;
import dev.sluice.admin.ConnectionEntry;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** On a user's page: the connections on which they approve, and who they are to the OpenID provider. */
@Named
@RequestScoped
public class UserAccess {
    @Inject
    private ApprovalAdmin admin;

    @Inject
    private ConnectionAdmin connectionAdmin;

    @Inject
    private UserPage page;

    @Inject
    private Visitor visitor;

    private final Fields fields = new Fields();
    private List<ConnectionEntry> connections = List.of();
    private @Nullable Set<String> limit;

    @PostConstruct
    void load() {
        UserAccount account = page.getAccount();
        if (account != null) {
            connections = connectionAdmin.list(visitor.getPerson());
            limit = account.person().limit();
            fields.show("subject", account.subject());
        }
    }

    public void save() {
        Set<String> ticked = Set.copyOf(Pages.parameters("decides"));
        limit = Pages.parameter("limited").isEmpty() && ticked.isEmpty() ? null : ticked;
        Pages.perform(
                () -> admin.describeUser(visitor.getPerson(), page.getId(), limit, fields.text("subject")),
                "/console/admin/user?id=" + Pages.encoded(page.getId()),
                "Saved.");
    }

    public Fields getFields() {
        return fields;
    }

    public List<ConnectionEntry> getConnections() {
        return connections;
    }

    public @Nullable Set<String> getLimit() {
        return limit;
    }
}
