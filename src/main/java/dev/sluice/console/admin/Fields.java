package dev.sluice.console.admin;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The text of a form's fields by name, which spares a long form a getter and a setter for each. */
public final class Fields {
    private final Map<String, @Nullable String> texts = new HashMap<>();

    /** What the inputs are bound to. */
    public Map<String, @Nullable String> getOf() {
        return texts;
    }

    Fields show(String name, @Nullable String text) {
        texts.put(name, text);
        return this;
    }

    String text(String name) {
        return Objects.toString(texts.get(name), "");
    }
}
