package dev.sluice.console.admin;

import dev.sluice.admin.WebhookAdmin;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

/** The webhooks, and a new one. */
@Named
@RequestScoped
public class WebhooksPage {
    private static final String PAGE = "/console/admin/webhooks";
    private static final List<String> EVENTS = List.of("pending", "applied", "failed", "expired");

    @Inject
    private WebhookAdmin admin;

    @Inject
    private Visitor visitor;

    private final Fields fields = new Fields();
    private List<WebhookAdmin.Shown> all = List.of();
    private List<String> ticked = EVENTS;

    @PostConstruct
    void load() {
        all = admin.list(visitor.getPerson());
    }

    public void add() {
        ticked = Pages.parameters("event");
        WebhookAdmin.Draft draft = new WebhookAdmin.Draft(
                fields.text("name"),
                fields.text("url"),
                fields.text("format"),
                fields.text("secret"),
                ticked,
                fields.text("connections"));
        Pages.perform(() -> admin.add(visitor.getPerson(), draft), PAGE, "The webhook is added.");
    }

    public void remove() {
        Pages.perform(
                () -> admin.remove(visitor.getPerson(), Pages.parameter("item")), PAGE, "The webhook is removed.");
    }

    public Fields getFields() {
        return fields;
    }

    public List<WebhookAdmin.Shown> getAll() {
        return all;
    }

    public List<String> getEvents() {
        return EVENTS;
    }

    public List<String> getTicked() {
        return ticked;
    }
}
