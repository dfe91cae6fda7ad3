package dev.sluice.console.admin;

import dev.sluice.access.ClientAccount;
import dev.sluice.access.PublicAddress;
import dev.sluice.admin.ClientAdmin;
import dev.sluice.admin.ConnectionAdmin;
import dev.sluice.admin.ConnectionEntry;
import dev.sluice.config.ToolSet;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One AI client, or a new one. */
@Named
@RequestScoped
public class ClientPage {
    private static final String PAGE = "/console/admin/client?id=";

    @Inject
    private ClientAdmin clients;

    @Inject
    private ConnectionAdmin connectionAdmin;

    @Inject
    private PublicAddress address;

    @Inject
    private Visitor visitor;

    private String id = "";
    private @Nullable ClientAccount account;
    private List<ConnectionEntry> connections = List.of();
    private Set<String> granted = Set.of();
    private String name = "";
    private ToolSet tools = ToolSet.ALL;
    private boolean mayQuery;
    private String lastDay = "";

    @PostConstruct
    void load() {
        id = Pages.parameter("id");
        connections = connectionAdmin.list(visitor.getPerson());
        if (!id.isEmpty()) {
            Pages.attempt(() -> show(clients.find(visitor.getPerson(), id)));
        }
    }

    public void save() {
        granted = Set.copyOf(Pages.parameters("grant"));
        Pages.attempt(() -> {
            Instant end = Pages.day(lastDay)
                    .map(start -> start.plus(1, ChronoUnit.DAYS))
                    .orElse(null);
            ClientAdmin.Terms terms = new ClientAdmin.Terms(granted, tools, mayQuery, end);
            if (id.isEmpty()) {
                ClientAdmin.Created created = clients.create(visitor.getPerson(), name, terms);
                Pages.reveal(PAGE + created.id(), created.token());
            } else {
                clients.update(visitor.getPerson(), id, terms);
                Pages.redirect(PAGE + id, "Saved.");
            }
        });
    }

    public void rotate() {
        Pages.attempt(() -> Pages.reveal(PAGE + id, clients.rotate(visitor.getPerson(), id)));
    }

    public void revoke() {
        Pages.perform(() -> clients.revoke(visitor.getPerson(), id), PAGE + id, "The token no longer works.");
    }

    public void remove() {
        Pages.perform(
                () -> clients.remove(visitor.getPerson(), id), "/console/admin/clients", "The client is removed.");
    }

    public String getState() {
        return account == null ? "" : ClientsPage.stateOf(account);
    }

    public Snippets snippets(String token) {
        return new Snippets(address.base() + "/mcp", token);
    }

    public String getId() {
        return id;
    }

    public @Nullable ClientAccount getAccount() {
        return account;
    }

    public List<ConnectionEntry> getConnections() {
        return connections;
    }

    public Set<String> getGranted() {
        return granted;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public ToolSet getTools() {
        return tools;
    }

    public void setTools(ToolSet tools) {
        this.tools = tools;
    }

    public boolean isMayQuery() {
        return mayQuery;
    }

    public void setMayQuery(boolean mayQuery) {
        this.mayQuery = mayQuery;
    }

    public String getLastDay() {
        return lastDay;
    }

    public void setLastDay(String lastDay) {
        this.lastDay = lastDay;
    }

    private void show(ClientAccount client) {
        account = client;
        granted = client.connectionIds();
        tools = client.tools();
        mayQuery = client.mayQuery();
        Instant end = client.expiresAt();
        lastDay = end == null
                ? ""
                : LocalDate.ofInstant(end.minusMillis(1), ZoneOffset.UTC).toString();
    }
}
