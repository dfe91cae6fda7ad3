package dev.sluice.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.EngineKind;
import dev.sluice.engine.Preview;
import dev.sluice.engine.TableEffect;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RowToolsTest {
    @TempDir
    Path backups;

    @OnEachEngine
    void everyValueThatAReadReturnsIsTakenBackAsItIs(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            JsonNode read = target.read("SELECT * FROM items WHERE id IN (1, 2) ORDER BY id");
            List<ObjectNode> rows = new ArrayList<>();
            for (JsonNode values : read.get("rows")) {
                ObjectNode row = Json.MAPPER.createObjectNode();
                IntStream.range(0, values.size())
                        .forEach(index -> row.set(
                                read.get("columns").get(index).get("name").asString(), values.get(index)));
                rows.add(row.without("twice"));
            }
            target.raw.run("DELETE FROM parts", "DELETE FROM notes");
            List<String> before = target.contents();
            target.raw.run("DELETE FROM items WHERE id IN (1, 2)");

            assertThat(target.tool("insert_rows", "items", "\"rows\":" + rows).apply())
                    .isEqualTo(2);

            assertThat(target.read("SELECT * FROM items WHERE id IN (1, 2) ORDER BY id"))
                    .isEqualTo(read);
            assertThat(target.contents()).isEqualTo(before);
        }
    }

    @OnEachEngine
    void aThousandRowsAreAddressedByACompositeKey(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            String keys = IntStream.range(0, 1000)
                    .mapToObj(page -> "{\"PAGE\":\"" + page + "\",\"book\":2}")
                    .collect(Collectors.joining(",", "[", "]"));
            assertThat(target.tool("insert_rows", "notes", "\"rows\":" + keys).apply())
                    .isEqualTo(1000);
            Staged update = target.tool("update_rows", "notes", "\"values\":{\"item\":3},\"keys\":" + keys);
            assertThat(update.preview().kind()).isEqualTo(WriteKind.WRITE);
            assertThat(update.preview().summary()).startsWith("Update 1000 rows in");
            assertThat(update.apply()).isEqualTo(1000);
            assertThat(target.tool("delete_rows", "notes", "\"keys\":" + keys).apply())
                    .isEqualTo(1000);
            assertThat(target.raw.rows("SELECT count(*) FROM notes")).containsExactly("2");
            assertThatThrownBy(() -> target.tool("delete_rows", "notes", "\"keys\":" + keys.replace("[", "[{},")))
                    .hasMessageContaining("1,000");
        }
    }

    @OnEachEngine
    void aRowMayLeaveOutColumnsThatAnotherGives(EngineKind engine) {
        try (Target target = Target.rich(engine, backups)) {
            target.tool("insert_rows", "items", "\"rows\":[{\"n\":8},{\"label\":5},{}]")
                    .apply();
            assertThat(target.raw.rows("SELECT n, label FROM items WHERE id > 4 ORDER BY id"))
                    .containsExactly("8|null", "0|5", "0|null");
        }
    }

    @OnEachEngine
    void badArgumentsGetAClearErrorAndChangeNothing(EngineKind engine) {
        try (Target target = Target.rich(engine, backups, "items.body")) {
            target.raw.run("CREATE TABLE keyless (a int)");
            List<String> before = target.contents();
            Map<String, List<String>> errors = Map.of(
                    "no primary key", List.of("keyless", "{\"a\":1}", "{\"a\":2}"),
                    "exactly the primary key", List.of("notes", "{\"book\":1}", "{\"item\":2}"),
                    "= 77, so nothing", List.of("items", "{\"id\":1},{\"id\":77}", "{\"n\":2}"),
                    "no column 'lable'. Did you mean 'label'", List.of("items", "{\"id\":1}", "{\"lable\":2}"),
                    "no column 'body'.", List.of("items", "{\"id\":1}", "{\"body\":2}"),
                    "cut cell", List.of("items", "{\"id\":1}", "{\"label\":{\"cut\":\"ab\",\"bytes\":9000}}"),
                    "computes 'twice'", List.of("items", "{\"id\":1}", "{\"twice\":2}"),
                    "base64 is malformed", List.of("items", "{\"id\":1}", "{\"bytes\":{\"base64\":\"*\"}}"),
                    "'values' is empty", List.of("items", "{\"id\":1}", "{}"));
            errors.forEach((error, call) -> assertThatThrownBy(() -> target.tool(
                            "update_rows", call.get(0), "\"keys\":[" + call.get(1) + "],\"values\":" + call.get(2)))
                    .hasMessageContaining(error));
            assertThatThrownBy(() -> target.tool("delete_rows", "items", "\"keys\":[{\"id\":\"1 OR 1=1\"}]"))
                    .isInstanceOf(ToolFailure.class);
            assertThatThrownBy(() -> target.tool("drop_object", "items", "\"kind\":\"view\""))
                    .hasMessageContaining("is a table");
            assertThat(target.contents()).isEqualTo(before);
        }
    }

    @OnEachEngine
    void thePreviewShowsBeforeAndAfterWithHiddenValuesMasked(EngineKind engine) {
        try (Target target = Target.rich(engine, backups, "items.label")) {
            Preview preview =
                    target.sql("UPDATE items SET n = n + 40 WHERE id = 1").preview();
            TableEffect.Sample sample = preview.effects().get(0).samples().get(0);
            assertThat(sample.before()).startsWith("1", "1").contains("[hidden]");
            assertThat(sample.after()).startsWith("1", "41");
            assertThat(Json.MAPPER.writeValueAsString(preview)).doesNotContain("it''s", "it\\\\'s");
        }
    }
}
