package dev.sluice.admin;

import dev.sluice.access.Clients;
import dev.sluice.access.Person;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import dev.sluice.config.Role;
import dev.sluice.tool.Answer;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Json;
import dev.sluice.tool.Names;
import dev.sluice.tool.Tool;
import dev.sluice.tool.ToolFailure;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.node.ObjectNode;

/** Calls a tool as a client would, through the declarations that MCP serves. Only tools that read can be tried. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Trials {
    /** The text blocks of the answer, or the one message of a failure, as the client would get them. */
    public record Result(List<String> blocks, boolean failed) {}

    @Inject
    private Instance<Feature> features;

    @Inject
    private Clients clients;

    @Inject
    private AuditQueue audit;

    /** Not those that wait for a change, which would hold the page. */
    public List<Tool> tools(Person by, String clientId) {
        by.require(Role.ADMIN);
        Caller caller = caller(clientId);
        return features.stream()
                .sorted(Feature.ORDER)
                .flatMap(feature -> feature.tools().stream().filter(tool -> feature.offers(tool, caller)))
                .filter(tool -> tool.hints() == Hints.READS && !tool.name().startsWith("wait_"))
                .toList();
    }

    /** Arguments are text, as a form has them; the declaration reads numbers and arrays from that. */
    public Result call(Person by, String clientId, String toolName, Map<String, String> arguments) {
        by.require(Role.ADMIN);
        Caller caller = caller(clientId);
        Tool tool = tools(by, clientId).stream()
                .filter(offered -> offered.name().equals(toolName))
                .findAny()
                .orElseThrow(() -> ToolFailure.notFound(
                        "This client has no tool " + Names.quoted(toolName) + " that only reads."));
        ObjectNode json = Json.MAPPER.valueToTree(arguments);
        Step step = new Step(
                "try_as_client", arguments.get(Tool.CONNECTION.name()), caller.name() + ": " + toolName + " " + json);
        try {
            List<String> blocks = answer(tool, caller, json).blocks();
            audit.add(step.entry(by, "ok", null));
            return new Result(blocks, false);
        } catch (ToolFailure failure) {
            audit.add(step.entry(by, AuditEntry.outcomeOf(failure), failure.getMessage()));
            return new Result(List.of(failure.getMessage()), true);
        }
    }

    private static Answer answer(Tool tool, Caller caller, ObjectNode arguments) {
        try {
            return tool.call(caller, arguments).join();
        } catch (CompletionException thrown) {
            throw thrown.getCause() instanceof ToolFailure failure ? failure : thrown;
        }
    }

    private Caller caller(String clientId) {
        return clients.find(clientId)
                .orElseThrow(() ->
                        ToolFailure.refused("This client is revoked, expired or removed, so it would get nothing."));
    }
}
