package dev.sluice.wordpress.site;

import dev.sluice.wordpress.php.Lengths;
import dev.sluice.wordpress.php.PhpDocument;
import dev.sluice.wordpress.php.PhpParser;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** An option as its table holds it, under the name as stored, which may differ in case from the one asked for. */
public record StoredValue(String name, String units, Lengths lengths) {
    public String raw() {
        return lengths.text(units);
    }

    /** Nothing unless WordPress would unserialize it. */
    public Optional<PhpDocument> document() {
        return PhpDocument.of(units, lengths)
                .filter(document -> PhpParser.looksSerialized(units)
                        || units.substring(document.root().end()).isBlank());
    }

    public boolean isBroken() {
        return PhpParser.isBroken(units);
    }

    public JsonNode json() {
        return document().map(PhpDocument::json).orElseGet(() -> StringNode.valueOf(raw()));
    }
}
