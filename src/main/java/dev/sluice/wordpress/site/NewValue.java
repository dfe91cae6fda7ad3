package dev.sluice.wordpress.site;

import dev.sluice.tool.Json;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.php.Lengths;
import dev.sluice.wordpress.php.PhpDocument;
import dev.sluice.wordpress.php.PhpParser;
import dev.sluice.wordpress.php.PhpWriter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What a client wants an option to hold: a JSON value, or the exact text. */
public record NewValue(@Nullable JsonNode value, @Nullable String raw, boolean force) {
    public NewValue {
        if ((value == null) == (raw == null)) {
            throw ToolFailure.invalid("Pass either value (JSON) or raw (the exact text), and not both.");
        }
    }

    /** The text to store in place of an option's present value. */
    public String over(StoredValue stored) {
        if (stored.isBroken() && !force) {
            throw ToolFailure.refused("The option " + Names.quoted(stored.name()) + " holds serialized data that does"
                    + " not parse, and may still be repairable. Pass force: true to overwrite it.");
        }
        Lengths lengths = stored.lengths();
        String units = value == null ? lengths.units(String.valueOf(raw)) : units(value, stored);
        if (PhpParser.isBroken(units) && !force) {
            throw ToolFailure.invalid("The new text looks like serialized PHP but does not parse: its lengths must"
                    + " count bytes. Pass value and they are worked out for you, or force: true to store it anyway.");
        }
        if (!Lengths.isUtf8(lengths.utf8(units))) {
            throw ToolFailure.invalid("The value holds bytes that are not UTF-8, which a text column cannot store.");
        }
        return lengths.text(units);
    }

    private static String units(JsonNode value, StoredValue stored) {
        Optional<PhpDocument> before = stored.document();
        if (before.isPresent()) {
            if (isJsonInAString(value) && before.get().json().isContainer()) {
                throw ToolFailure.invalid("The option holds an array or object, and value is a string of JSON."
                        + " Pass the JSON itself, without quotes; to store it as text, pass raw.");
            }
            return PhpWriter.serialize(value, before.get());
        }
        Lengths lengths = stored.lengths();
        if (value.isBoolean()) {
            return value.booleanValue() ? "1" : "";
        }
        // update_option() serializes a string that is already serialized, so that it comes back as a string.
        boolean serialize = value.isContainer()
                || new StoredValue(stored.name(), lengths.units(value.asString()), lengths)
                        .document()
                        .isPresent();
        return serialize ? PhpWriter.serialize(value, lengths) : lengths.units(value.asString());
    }

    private static boolean isJsonInAString(JsonNode value) {
        try {
            return value.isString() && Json.MAPPER.readTree(value.stringValue()).isContainer();
        } catch (JacksonException notJson) {
            return false;
        }
    }
}
