package dev.sluice.console.admin;

import dev.sluice.tool.Json;
import tools.jackson.databind.node.ObjectNode;

/** What to paste into each AI app. */
public record Snippets(String url, String token) {
    public String claudeCode() {
        return "claude mcp add --transport http sluice " + url + " --header \"Authorization: Bearer " + token + "\"";
    }

    public String cursor() {
        return file("mcpServers", Json.MAPPER.createObjectNode());
    }

    public String vsCode() {
        return file("servers", Json.MAPPER.createObjectNode().put("type", "http"));
    }

    private String file(String key, ObjectNode server) {
        server.put("url", url).putObject("headers").put("Authorization", "Bearer " + token);
        ObjectNode file = Json.MAPPER.createObjectNode();
        file.putObject(key).set("sluice", server);
        return file.toPrettyString();
    }
}
