package dev.sluice.console.admin;

import dev.sluice.access.PublicAddress;
import dev.sluice.access.openid.OpenId;
import dev.sluice.admin.ProviderAdmin;
import dev.sluice.admin.ProviderDraft;
import dev.sluice.config.OpenIdSettings.ClaimNames;
import dev.sluice.console.Pages;
import dev.sluice.console.SignOnServlet;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;

/** The OpenID provider, for the console and for AI apps. */
@Named
@RequestScoped
public class ProviderPage {
    private static final String PAGE = "/console/admin/provider";

    @Inject
    private ProviderAdmin admin;

    @Inject
    private OpenId openId;

    @Inject
    private PublicAddress address;

    @Inject
    private Visitor visitor;

    private final Fields fields = new Fields();
    private ProviderAdmin.Shown shown;

    @PostConstruct
    void load() {
        shown = admin.current(visitor.getPerson());
        ProviderDraft draft = shown.draft();
        fields.show("issuer", draft.issuer())
                .show("clientId", draft.clientId())
                .show("scopes", draft.scopes())
                .show("groups", draft.groups())
                .show("subjectClaim", draft.claims().subject())
                .show("nameClaim", draft.claims().name())
                .show("groupsClaim", draft.claims().groups())
                .show("audience", draft.audience())
                .show("mcpScope", draft.mcpScope());
    }

    public void save() {
        ProviderDraft draft = new ProviderDraft(
                fields.text("issuer"),
                fields.text("clientId"),
                fields.text("clientSecret"),
                fields.text("scopes"),
                fields.text("groups"),
                new ClaimNames(fields.text("subjectClaim"), fields.text("nameClaim"), fields.text("groupsClaim")),
                fields.text("audience"),
                fields.text("mcpScope"));
        Pages.perform(() -> admin.save(visitor.getPerson(), draft), PAGE, "Saved.");
    }

    public void remove() {
        Pages.perform(() -> admin.remove(visitor.getPerson()), PAGE, "Single sign-on and OAuth are off.");
    }

    public Fields getFields() {
        return fields;
    }

    public ProviderAdmin.Shown getShown() {
        return shown;
    }

    public String getCallback() {
        return address.base() + SignOnServlet.CALLBACK;
    }

    public String getResource() {
        return openId.resource();
    }
}
