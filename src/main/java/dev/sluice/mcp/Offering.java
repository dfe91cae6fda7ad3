package dev.sluice.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.sluice.tool.Caller;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Json;
import dev.sluice.tool.Names;
import dev.sluice.tool.Prompt;
import dev.sluice.tool.Resource;
import dev.sluice.tool.Tool;
import dev.sluice.tool.ToolFailure;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tools, resources and prompts as MCP methods, which are alike in both generations of the protocol. The SDK's own
 * registries would not do: they cannot differ by caller, and they refuse an array that a client sent as text.
 */
final class Offering {
    static final String SERVER_NAME = "sluice";
    static final String INSTRUCTIONS =
            "Sluice gives you guarded access to databases. Start with list_connections or, if you"
                    + " lack it, get_data_products. Reads run at once; a write may wait for a person's approval.";
    static final Set<String> METHODS = Set.of(
            "tools/call",
            "tools/list",
            "resources/list",
            "resources/templates/list",
            "resources/read",
            "prompts/list",
            "prompts/get");

    /** A tool with the feature that decides who is offered it. */
    private record Declared(Feature feature, Tool tool) {
        boolean isFor(Caller caller) {
            return feature.offers(tool, caller);
        }
    }

    private final Map<String, Declared> tools = new LinkedHashMap<>();
    private final Map<String, Prompt> prompts = new LinkedHashMap<>();
    private final List<Resource> resources;
    private final AuditedCalls calls;

    Offering(List<Feature> features, AuditedCalls calls) {
        this.calls = calls;
        for (Feature feature : features) {
            feature.tools().forEach(tool -> tools.put(tool.name(), new Declared(feature, tool)));
            feature.prompts().forEach(prompt -> prompts.put(prompt.name(), prompt));
        }
        resources = features.stream()
                .flatMap(feature -> feature.resources().stream())
                .toList();
    }

    /** A tool's own failure is a result. Any other fails the future with an {@link McpException}. */
    CompletableFuture<ObjectNode> answer(Caller caller, String method, JsonNode params) {
        return switch (method) {
            case "tools/call" -> callTool(caller, params);
            case "tools/list" -> completedFuture(Listings.tools(toolsFor(caller)));
            case "resources/list" -> completedFuture(Listings.resources(resourcesFor(caller), caller));
            case "resources/templates/list" -> completedFuture(Listings.templates(resourcesFor(caller)));
            case "resources/read" -> plain(caller, method, params, () -> readResource(caller, params));
            case "prompts/list" ->
                completedFuture(Listings.prompts(promptsFor(caller).values()));
            case "prompts/get" -> plain(caller, method, params, () -> getPrompt(caller, params));
            default -> throw new IllegalArgumentException(method);
        };
    }

    private List<Tool> toolsFor(Caller caller) {
        return tools.values().stream()
                .filter(declared -> declared.isFor(caller))
                .map(Declared::tool)
                .toList();
    }

    private List<Resource> resourcesFor(Caller caller) {
        return caller.dataProductsOnly() ? List.of() : resources;
    }

    private Map<String, Prompt> promptsFor(Caller caller) {
        return caller.dataProductsOnly() ? Map.of() : prompts;
    }

    private CompletableFuture<ObjectNode> callTool(Caller caller, JsonNode params) {
        String name = params.path("name").asString("");
        Declared declared = tools.get(name);
        if (declared == null || !declared.isFor(caller)) {
            return plain(caller, "tools/call", params, () -> {
                throw unknown(
                        "tool", name, toolsFor(caller).stream().map(Tool::name).toList());
            });
        }
        return calls.run(
                caller,
                name,
                declared.feature().connectionOf(caller, params.path("arguments")),
                params.path("arguments"),
                () -> declared.tool()
                        .call(caller, arguments(params))
                        .thenApply(answer -> toolResult(answer.blocks(), false)),
                failure -> toolResult(List.of(failure.getMessage()), true));
    }

    private ObjectNode readResource(Caller caller, JsonNode params) {
        String uri = params.path("uri").asString("");
        String text = resourcesFor(caller).stream()
                .flatMap(resource -> resource.read(caller, uri).stream())
                .findFirst()
                .orElseThrow(() -> unknown("resource", uri, Set.of()));
        ObjectNode result = Json.MAPPER.createObjectNode();
        result.putArray("contents")
                .addObject()
                .put("uri", uri)
                .put("mimeType", Listings.JSON)
                .put("text", text);
        return result;
    }

    private ObjectNode getPrompt(Caller caller, JsonNode params) {
        String name = params.path("name").asString("");
        Prompt prompt = promptsFor(caller).get(name);
        if (prompt == null) {
            throw unknown("prompt", name, promptsFor(caller).keySet());
        }
        ObjectNode result = Json.MAPPER.createObjectNode().put("description", prompt.description());
        result.putArray("messages")
                .addObject()
                .put("role", "user")
                .putObject("content")
                .put("type", "text")
                .put("text", prompt.text(caller, arguments(params)));
        return result;
    }

    /** For methods whose result has no place for a failure. */
    private CompletableFuture<ObjectNode> plain(
            Caller caller, String method, JsonNode params, Supplier<ObjectNode> work) {
        return calls.run(caller, method, null, params, () -> completedFuture(work.get()), failure -> {
            boolean callersFault = switch (failure.code()) {
                case INVALID, NOT_FOUND, REFUSED, CONFLICT -> true;
                case ENGINE, TIMEOUT, BUSY, UNAVAILABLE -> false;
            };
            throw new McpException(
                    callersFault ? ErrorCodes.INVALID_PARAMS : ErrorCodes.INTERNAL_ERROR, failure.getMessage());
        });
    }

    private static ObjectNode arguments(JsonNode params) {
        JsonNode arguments = params.path("arguments");
        if (arguments instanceof ObjectNode object) {
            return object;
        }
        if (arguments.isMissingNode() || arguments.isNull()) {
            return Json.MAPPER.createObjectNode();
        }
        throw ToolFailure.invalid("Send the arguments as a JSON object.");
    }

    private static ObjectNode toolResult(List<String> blocks, boolean failed) {
        ObjectNode result = Json.MAPPER.createObjectNode();
        ArrayNode content = result.putArray("content");
        for (String block : blocks) {
            content.addObject().put("type", "text").put("text", block);
        }
        return result.put("isError", failed);
    }

    private static ToolFailure unknown(String kind, String name, Collection<String> known) {
        return ToolFailure.notFound(
                "There is no " + kind + " " + Names.quoted(name) + "." + Names.suggestion(name, known));
    }
}
