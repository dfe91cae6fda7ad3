package dev.sluice.console.admin;

import dev.sluice.access.ClientAccount;
import dev.sluice.admin.ApprovalAdmin;
import dev.sluice.config.OAuthRule;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;

/** On a client's page: whose AI it is, and which access tokens act as it. */
@Named
@RequestScoped
public class ClientAccess {
    @Inject
    private ApprovalAdmin admin;

    @Inject
    private ClientPage page;

    @Inject
    private Visitor visitor;

    private final Fields fields = new Fields();
    private boolean ownerUnknown;

    @PostConstruct
    void load() {
        ClientAccount account = page.getAccount();
        if (account == null) {
            return;
        }
        String owner = account.owner();
        ownerUnknown = owner != null && !admin.isKnown(visitor.getPerson(), owner);
        fields.show("owner", owner);
        OAuthRule rule = account.oauth();
        if (rule != null) {
            fields.show("apps", String.join("\n", rule.clientIds())).show("groups", String.join("\n", rule.groups()));
        }
    }

    public void save() {
        Pages.perform(
                () -> admin.describeClient(
                        visitor.getPerson(),
                        page.getId(),
                        fields.text("owner"),
                        fields.text("apps"),
                        fields.text("groups")),
                "/console/admin/client?id=" + Pages.encoded(page.getId()),
                "Saved.");
    }

    public Fields getFields() {
        return fields;
    }

    public boolean isOwnerUnknown() {
        return ownerUnknown;
    }
}
