package dev.sluice.tool;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One named argument: its JSON schema, and how a value becomes a {@code T}. It is required until {@link #optional()}
 * or {@link #orElse} says otherwise. Clients often send arrays, objects, numbers and booleans as JSON text, so those
 * types are read from text too.
 */
public final class Parameter<T> {
    /** Spelled out, because clients send text for an empty schema, and some reject a list of types. */
    private static final String ANY_JSON = """
            {"anyOf":[{"type":"string"},{"type":"number"},{"type":"boolean"},{"type":"object"},
              {"type":"array","items":{"anyOf":[{"type":"string"},{"type":"number"},{"type":"boolean"},
                {"type":"object"}]}}]}""";

    private final String name;
    private final String description;
    private final Type type;
    private final Function<JsonNode, @Nullable T> reader;
    private final @Nullable T whenAbsent;

    /** @param label how errors and the reference page name the type */
    private record Type(String label, String schema) {}

    private Parameter(
            String name,
            String description,
            Type type,
            Function<JsonNode, @Nullable T> reader,
            @Nullable T whenAbsent) {
        this.name = name;
        this.description = description;
        this.type = type;
        this.reader = reader;
        this.whenAbsent = whenAbsent;
    }

    /** Text. A number or boolean counts as its spelling, since some clients parse whatever looks like one. */
    public static Parameter<String> string(String name, String description) {
        Type type = new Type("string", "{\"type\":\"string\"}");
        return new Parameter<>(name, description, type, value -> value.isContainer() ? null : value.asString(), null);
    }

    /** A whole number within inclusive bounds. */
    public static Parameter<Integer> integer(String name, String description, int minimum, int maximum) {
        boolean bounded = maximum != Integer.MAX_VALUE;
        Type type = new Type(
                "integer from " + minimum + (bounded ? " to " + maximum : ""),
                "{\"type\":\"integer\",\"minimum\":" + minimum + (bounded ? ",\"maximum\":" + maximum : "") + "}");
        return new Parameter<>(name, description, type, value -> wholeNumber(parsed(value), minimum, maximum), null);
    }

    public static Parameter<Boolean> bool(String name, String description) {
        Type type = new Type("boolean", "{\"type\":\"boolean\"}");
        return new Parameter<>(name, description, type, Parameter::truth, null);
    }

    public static Parameter<ObjectNode> object(String name, String description) {
        Type type = new Type("object", "{\"type\":\"object\"}");
        return new Parameter<>(
                name, description, type, value -> parsed(value) instanceof ObjectNode object ? object : null, null);
    }

    public static Parameter<List<ObjectNode>> objects(String name, String description) {
        Type type = new Type("array of objects", "{\"type\":\"array\",\"items\":{\"type\":\"object\"}}");
        return new Parameter<>(name, description, type, value -> objectList(parsed(value)), null);
    }

    /** Any value, taken as it comes: text that looks like JSON stays text. */
    public static Parameter<JsonNode> json(String name, String description) {
        return new Parameter<>(name, description, new Type("JSON value", ANY_JSON), value -> value, null);
    }

    public Parameter<Optional<T>> optional() {
        return new Parameter<>(name, description, type, value -> Optional.of(read(value)), Optional.empty());
    }

    public Parameter<T> orElse(T fallback) {
        return new Parameter<>(name, description, type, reader, fallback);
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public String typeLabel() {
        return type.label();
    }

    public boolean isRequired() {
        return whenAbsent == null;
    }

    ObjectNode schema() {
        return ((ObjectNode) Json.MAPPER.readTree(type.schema())).put("description", description);
    }

    /** Models often send null for an argument that they mean to leave out. */
    T read(@Nullable JsonNode value) {
        if (value == null || value.isNull()) {
            if (whenAbsent == null) {
                throw ToolFailure.invalid(
                        "The argument '" + name + "' (" + type.label() + ") is missing. " + description);
            }
            return whenAbsent;
        }
        T result = reader.apply(value);
        if (result == null) {
            throw ToolFailure.invalid(
                    "The argument '" + name + "' must be of type " + type.label() + ". " + description);
        }
        return result;
    }

    private static JsonNode parsed(JsonNode value) {
        try {
            return value.isString() ? Json.MAPPER.readTree(value.stringValue()) : value;
        } catch (JacksonException | NumberFormatException notJson) {
            return value;
        }
    }

    private static @Nullable Integer wholeNumber(JsonNode value, int minimum, int maximum) {
        if (!value.isNumber()) {
            return null;
        }
        BigDecimal number = value.decimalValue();
        boolean fits = number.compareTo(BigDecimal.valueOf(minimum)) >= 0
                && number.compareTo(BigDecimal.valueOf(maximum)) <= 0
                && number.stripTrailingZeros().scale() <= 0;
        return fits ? number.intValue() : null;
    }

    private static @Nullable Boolean truth(JsonNode value) {
        String text = value.isContainer() ? "" : value.asString().strip();
        return (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) ? Boolean.valueOf(text) : null;
    }

    private static @Nullable List<ObjectNode> objectList(JsonNode value) {
        return (value.isArray() && value.valueStream().allMatch(JsonNode::isObject))
                ? value.valueStream().map(ObjectNode.class::cast).toList()
                : null;
    }
}
