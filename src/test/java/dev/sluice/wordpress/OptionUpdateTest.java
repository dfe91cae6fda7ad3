package dev.sluice.wordpress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.change.Staged;
import dev.sluice.engine.Archive;
import dev.sluice.tool.Json;
import dev.sluice.wordpress.site.NewValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class OptionUpdateTest {
    private static final OptionPlace PLACE = new OptionPlace(null, null, 1, "it");

    private final Blog blog = Blog.create().set("auth_salt", "pepper");
    private final Moves moves = new Moves(blog.database());

    @AfterEach
    void close() {
        moves.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            plain    | {"a":1}             | a:1:{s:1:"a";i:1;}
            plain    | "{\\"a\\":1}"       | {"a":1}
            plain    | "it's \\\\ 😀"      | it's \\ 😀
            plain    | 12.50               | 12.50
            plain    | true                | 1
            plain    | false               | ``
            plain    | "a:0:{}"            | s:6:"a:0:{}";
            s:1:"a"; | "é"                 | s:2:"é";
            """)
    void aValueIsStoredAsWordPressWouldStoreIt(String before, String json, String stored) {
        blog.set("it", before);

        update(value(json)).applied();

        assertThat(blog.option("it")).isEqualTo(stored);
    }

    @Test
    void anObjectKeepsItsClassOrderAndPrivatePropertiesAndIsBackedUpAndCanBeUndone() {
        String before = "O:3:\"Foo\":2:{s:6:\"\0Foo\0z\";s:1:\"a\";s:1:\"b\";d:1;}";
        blog.set("it", before);
        ObjectNode read =
                (ObjectNode) new Sites(moves.database).option(PLACE).value().json();

        Staged done = update(new NewValue(read.put("z", "é"), null, false)).applied();

        assertThat(blog.option("it")).isEqualTo("O:3:\"Foo\":2:{s:6:\"\0Foo\0z\";s:2:\"é\";s:1:\"b\";d:1;}");
        assertThat(OptionAction.differencesOf(done.preview())).contains("value.z: \"a\" → \"é\"");
        assertThat(done.archive().has(Archive.TABLES)).isTrue();
        done.undo().applied();
        assertThat(blog.option("it")).isEqualTo(before);
    }

    @Test
    void brokenDataNeedsForceToBeOverwrittenOrStored() {
        blog.set("it", "s:9:\"a\";");
        assertThatThrownBy(() -> update(value("1"))).hasMessageContaining("force");
        update(new NewValue(null, "mended", true)).applied();

        assertThatThrownBy(() -> update(new NewValue(null, "s:1:\"é\";", false)))
                .hasMessageContaining("count bytes");
        assertThat(blog.option("it")).isEqualTo("mended");
    }

    @Test
    void anOptionThatHasChangedSinceIsNotOverwritten() {
        blog.set("it", "a");
        Staged approved = update(value("\"b\""));
        blog.run("UPDATE wp_options SET option_value = 'A' WHERE option_name = 'it'");

        assertThatThrownBy(approved::apply).hasMessageContaining("has changed since");
        assertThat(blog.option("it")).isEqualTo("A");
    }

    @Test
    void whatCannotBeMeantIsRefused() {
        assertThatThrownBy(() -> update(value("1"))).hasMessageContaining("no option 'it'");
        assertThatThrownBy(() -> new NewValue(null, null, false)).hasMessageContaining("either value");
        blog.set("it", "a:0:{}");
        assertThatThrownBy(() -> update(value("\"[1]\""))).hasMessageContaining("without quotes");
        assertThatThrownBy(() ->
                        OptionAction.request(moves.database, new OptionPlace(null, null, 1, "auth_salt"), value("1")))
                .hasMessageContaining("hides");
    }

    private Staged update(NewValue value) {
        return moves.stage(new OptionAction(), OptionAction.request(moves.database, PLACE, value));
    }

    private static NewValue value(String json) {
        return new NewValue(Json.MAPPER.readTree(json), null, false);
    }
}
