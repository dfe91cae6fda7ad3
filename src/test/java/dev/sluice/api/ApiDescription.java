package dev.sluice.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sluice.served.Sluice.Response;
import java.io.File;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The OpenAPI file. Its schemas allow no field that they do not name, so a new one fails until it is described. */
final class ApiDescription {
    private static final JsonNode FILE = new YAMLMapper().readTree(new File("docs/openapi.yaml"));
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    record Route(String method, String path, JsonNode operation) {
        /** {@code anyone}, or the lowest role that may call it. */
        String role() {
            return operation.get("x-role").asString();
        }

        List<String> queryParameters() {
            return operation
                    .path("parameters")
                    .valueStream()
                    .map(ApiDescription::resolved)
                    .filter(parameter -> parameter.get("in").asString().equals("query"))
                    .map(parameter -> parameter.get("name").asString())
                    .sorted()
                    .toList();
        }

        void assertDescribes(Response response) {
            JsonNode described = operation.path("responses").path(String.valueOf(response.status()));
            assertThat(described.isMissingNode())
                    .as("%s answered %s", this, response)
                    .isFalse();
            if (resolved(described).at("/content/application~1json/schema") instanceof ObjectNode schema) {
                JsonNode whole = schema.deepCopy().set("components", FILE.get("components"));
                assertThat(SCHEMAS.getSchema(whole).validate(response.json()))
                        .as("%s answered %s", this, response)
                        .isEmpty();
            }
        }

        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    private ApiDescription() {}

    static List<Route> routes() {
        return FILE.get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method ->
                                new Route(method.getKey().toUpperCase(Locale.ROOT), path.getKey(), method.getValue())))
                .toList();
    }

    static Route route(String name) {
        return routes().stream()
                .filter(route -> route.toString().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? FILE.requiredAt(node.get("$ref").asString().substring(1)) : node;
    }
}
