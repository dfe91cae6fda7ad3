package dev.sluice.console.admin;

import dev.sluice.access.ClientAccount;
import dev.sluice.admin.ClientAdmin;
import dev.sluice.admin.Trials;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Tool;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Try as this client: a form made from a tool's declaration, and the answer as the client would get it. */
@Named
@RequestScoped
public class TrialPage {
    public record Argument(String name, String description, boolean required, String value) {}

    @Inject
    private Trials trials;

    @Inject
    private ClientAdmin clientAdmin;

    @Inject
    private ChosenConnection chosen;

    @Inject
    private Visitor visitor;

    private List<ClientAccount> clients = List.of();
    private String clientId = "";
    private List<Tool> tools = List.of();
    private @Nullable Tool tool;
    private Trials.@Nullable Result result;

    @PostConstruct
    void load() {
        clients = clientAdmin.list(visitor.getPerson()).stream()
                .filter(client -> client.connectionIds().contains(chosen.getId()) && client.worksAt(Instant.now()))
                .toList();
        if (clients.isEmpty()) {
            return;
        }
        clientId = Pages.parameter("client").isEmpty() ? clients.get(0).id() : Pages.parameter("client");
        Pages.attempt(() -> tools = trials.tools(visitor.getPerson(), clientId));
        tool = named(Pages.parameter("tool"))
                .or(() -> named("run_query"))
                .or(() -> tools.stream().findFirst())
                .orElse(null);
    }

    /** All but the connection, which is this page's. */
    public List<Argument> getArguments() {
        return parameters().stream()
                .filter(parameter -> !isConnection(parameter))
                .map(parameter -> new Argument(
                        parameter.name(),
                        parameter.description(),
                        parameter.isRequired(),
                        String.join("", Pages.parameters("argument." + parameter.name()))))
                .toList();
    }

    public void run() {
        Map<String, String> arguments = new LinkedHashMap<>();
        if (parameters().stream().anyMatch(TrialPage::isConnection)) {
            arguments.put(
                    Tool.CONNECTION.name(),
                    Objects.requireNonNull(chosen.getEntry()).name());
        }
        getArguments().stream()
                .filter(argument -> !argument.value().isBlank())
                .forEach(argument -> arguments.put(argument.name(), argument.value()));
        Pages.attempt(() -> result = trials.call(visitor.getPerson(), clientId, Pages.parameter("tool"), arguments));
    }

    public String getClientName() {
        return clients.stream()
                .filter(client -> client.id().equals(clientId))
                .map(ClientAccount::name)
                .findAny()
                .orElse("this client");
    }

    public Trials.@Nullable Result getResult() {
        return result;
    }

    public List<ClientAccount> getClients() {
        return clients;
    }

    public String getClientId() {
        return clientId;
    }

    public List<Tool> getTools() {
        return tools;
    }

    public @Nullable Tool getTool() {
        return tool;
    }

    private List<Parameter<?>> parameters() {
        return tool == null ? List.of() : tool.parameters();
    }

    private static boolean isConnection(Parameter<?> parameter) {
        return parameter.name().equals(Tool.CONNECTION.name());
    }

    private Optional<Tool> named(String name) {
        return tools.stream().filter(offered -> offered.name().equals(name)).findAny();
    }
}
