package dev.sluice.mcp;

import dev.sluice.tool.Caller;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Json;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Prompt;
import dev.sluice.tool.Resource;
import dev.sluice.tool.Tool;
import java.util.Collection;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Declarations in the shapes that MCP's list methods return. */
final class Listings {
    static final String JSON = "application/json";

    private Listings() {}

    static ObjectNode tools(Collection<Tool> tools) {
        ObjectNode result = Json.MAPPER.createObjectNode();
        ArrayNode list = result.putArray("tools");
        for (Tool tool : tools) {
            list.addObject()
                    .put("name", tool.name())
                    .put("title", tool.title())
                    .put("description", tool.description())
                    .set("inputSchema", tool.inputSchema())
                    .putObject("annotations")
                    .put("readOnlyHint", tool.hints() == Hints.READS)
                    .put("destructiveHint", tool.hints() == Hints.OVERWRITES)
                    .put("idempotentHint", tool.hints() == Hints.READS)
                    .put("openWorldHint", false);
        }
        return result;
    }

    static ObjectNode resources(Collection<Resource> resources, Caller caller) {
        ObjectNode result = Json.MAPPER.createObjectNode();
        ArrayNode list = result.putArray("resources");
        for (Resource resource : resources) {
            for (String uri : resource.uris(caller)) {
                describe(resource, list.addObject().put("uri", uri));
            }
        }
        return result;
    }

    static ObjectNode templates(Collection<Resource> resources) {
        ObjectNode result = Json.MAPPER.createObjectNode();
        ArrayNode list = result.putArray("resourceTemplates");
        for (Resource resource : resources) {
            describe(resource, list.addObject().put("uriTemplate", resource.uriTemplate()));
        }
        return result;
    }

    static ObjectNode prompts(Collection<Prompt> prompts) {
        ObjectNode result = Json.MAPPER.createObjectNode();
        ArrayNode list = result.putArray("prompts");
        for (Prompt prompt : prompts) {
            ArrayNode arguments = list.addObject()
                    .put("name", prompt.name())
                    .put("title", prompt.title())
                    .put("description", prompt.description())
                    .putArray("arguments");
            for (Parameter<?> parameter : prompt.parameters()) {
                arguments
                        .addObject()
                        .put("name", parameter.name())
                        .put("description", parameter.description())
                        .put("required", parameter.isRequired());
            }
        }
        return result;
    }

    private static void describe(Resource resource, ObjectNode entry) {
        entry.put("name", resource.name())
                .put("description", resource.description())
                .put("mimeType", JSON);
    }
}
