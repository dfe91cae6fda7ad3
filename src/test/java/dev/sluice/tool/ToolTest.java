package dev.sluice.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ToolTest {
    private static final Caller CALLER = new Caller("1", "assistant", Set.of());
    private static final List<Parameter<?>> PARAMETERS = List.of(
            Parameter.string("table", "A table."),
            Parameter.integer("limit", "Rows.", 1, 100).orElse(20),
            Parameter.bool("force", "Anyway.").orElse(false),
            Parameter.objects("rows", "Rows.").optional(),
            Parameter.object("values", "Values.").optional(),
            Parameter.json("value", "Anything.").optional());
    private static final Tool ECHO = Tool.of(
            "echo",
            "Echo",
            "Returns its arguments.",
            Hints.READS,
            PARAMETERS,
            call -> Answer.of(PARAMETERS.stream().map(call::get).toList()));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            {"table":"t"}                                   | ["t",20,false,null,null,null]
            {"table":"t","limit":null,"rows":null}          | ["t",20,false,null,null,null]
            {"table":2024,"limit":5.0,"force":true}         | ["2024",5,true,null,null,null]
            {"table":"t","limit":" 5","force":"True"}       | ["t",5,true,null,null,null]
            {"table":"t","rows":"[{\\"id\\":1}]"}           | ["t",20,false,[{"id":1}],null,null]
            {"table":"t","values":"{\\"a\\":null}"}         | ["t",20,false,null,{"a":null},null]
            {"table":"t","value":"{\\"a\\":1}"}             | ["t",20,false,null,null,"{\\"a\\":1}"]
            {"table":"t","value":[9007199254740993,19.90]}  | ["t",20,false,null,null,[9007199254740993,19.90]]
            {"table":"t","value":0.12345678901234567890123} | ["t",20,false,null,null,0.12345678901234567890123]
            """)
    void argumentsAreReadAsClientsSendThem(String arguments, String expected) {
        assertThat(call(arguments).blocks()).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                 | 'table' (string) is missing
            {"table":"t","tabel":"t"}          | no argument 'tabel'. The arguments are: table, limit,
            {"table":["t"]}                    | 'table' must be of type string
            {"table":"t","limit":101}          | integer from 1 to 100
            {"table":"t","limit":1.5}          | integer from 1 to 100
            {"table":"t","limit":1e999999999}  | integer from 1 to 100
            {"table":"t","limit":"1e9999999999"} | integer from 1 to 100
            {"table":"t","limit":""}           | integer from 1 to 100
            {"table":"t","force":"maybe"}      | boolean
            {"table":"t","rows":[1]}           | array of objects
            {"table":"t","rows":"[{"}          | array of objects
            """)
    void aBadArgumentIsNamed(String arguments, String expected) {
        assertThatThrownBy(() -> call(arguments))
                .isInstanceOf(ToolFailure.class)
                .hasMessageContaining(expected);
    }

    @Test
    void theSchemaSuitsStrictClients() {
        ObjectNode schema = ECHO.inputSchema();
        assertThat(schema.get("required").valueStream().map(JsonNode::asString)).containsExactly("table");
        assertThat(schema.get("properties").valueStream()).allMatch(each -> each.has("type") || each.has("anyOf"));
        assertStrict(schema);
    }

    @Test
    void aResourceReadsBackTheUrisThatItLists() {
        Parameter<String> name = Parameter.string("name", "A table.");
        Resource tables = new Resource(
                "gadwal://{connection}/table/{name}",
                "table",
                "A table.",
                List.of(Tool.CONNECTION, name),
                caller -> List.of(List.of("my shop", "a/b+c%")),
                call -> call.get(Tool.CONNECTION) + "|" + call.get(name));

        assertThat(tables.uris(CALLER)).containsExactly("gadwal://my%20shop/table/a%2Fb%2Bc%25");
        assertThat(tables.read(CALLER, tables.uris(CALLER).get(0))).contains("my shop|a/b+c%");
        assertThat(tables.read(CALLER, "gadwal://shop/schema")).isEqualTo(Optional.empty());
    }

    @Test
    void onlyANearNameIsSuggested() {
        assertThat(Names.nearest("CUSTOMER", List.of("orders", "customers"))).contains("customers");
        assertThat(Names.nearest("payroll", List.of("orders", "customers"))).isEmpty();
    }

    private static void assertStrict(JsonNode schema) {
        assertThat(schema.path("type").isArray())
                .as("a list of types in %s", schema)
                .isFalse();
        assertThat(schema.has("items"))
                .isEqualTo("array".equals(schema.path("type").stringValue(null)));
        schema.forEach(ToolTest::assertStrict);
    }

    private static Answer call(String arguments) {
        return ECHO.call(CALLER, (ObjectNode) Json.MAPPER.readTree(arguments)).join();
    }
}
