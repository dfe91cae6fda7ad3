package dev.sluice.console.admin;

import dev.sluice.access.ClientAccount;
import dev.sluice.admin.ClientAdmin;
import dev.sluice.admin.ConnectionAdmin;
import dev.sluice.admin.ConnectionEntry;
import dev.sluice.console.Visitor;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.List;

/** The list of AI clients. */
@Named
@RequestScoped
public class ClientsPage {
    public record Row(ClientAccount account, String state, List<String> connections) {}

    @Inject
    private ClientAdmin clients;

    @Inject
    private ConnectionAdmin connections;

    @Inject
    private Visitor visitor;

    private List<Row> rows = List.of();

    @PostConstruct
    void load() {
        List<ConnectionEntry> all = connections.list(visitor.getPerson());
        rows = clients.list(visitor.getPerson()).stream()
                .map(client -> new Row(
                        client,
                        stateOf(client),
                        all.stream()
                                .filter(connection -> client.connectionIds().contains(connection.id()))
                                .map(ConnectionEntry::name)
                                .toList()))
                .toList();
    }

    static String stateOf(ClientAccount client) {
        if (client.isRevoked()) {
            return "revoked";
        }
        return client.worksAt(Instant.now()) ? "active" : "expired";
    }

    public List<Row> getRows() {
        return rows;
    }
}
