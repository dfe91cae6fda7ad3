package dev.sluice.wordpress.php;

import dev.sluice.tool.Json;
import dev.sluice.wordpress.php.PhpValue.Custom;
import dev.sluice.wordpress.php.PhpValue.Member;
import dev.sluice.wordpress.php.PhpValue.Members;
import dev.sluice.wordpress.php.PhpValue.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** One serialized value and its JSON form. What JSON cannot say is an object with a key that starts with {@code __}. */
public record PhpDocument(String source, PhpValue root, Lengths lengths) {
    static final String CLASS = "__class";
    static final String PAYLOAD = "__payload";
    static final String ENUM = "__enum";
    static final String BASE64 = "__base64";
    static final String VERBATIM = "__php";

    private static final JsonNodeFactory NODES = Json.MAPPER.getNodeFactory();
    private static final BigInteger LARGEST_EXACT = BigInteger.ONE.shiftLeft(53);
    private static final int LONGEST_NUMBER = 400;

    /** Nothing if the units are not serialized data, or do not parse. */
    public static Optional<PhpDocument> of(String units, Lengths lengths) {
        return Optional.ofNullable(PhpParser.parse(units)).map(root -> new PhpDocument(units, root, lengths));
    }

    public JsonNode json() {
        return json(root);
    }

    JsonNode json(PhpValue value) {
        if (value instanceof Text text) {
            return string(source.substring(text.from(), text.to()));
        }
        if (value instanceof Custom custom) {
            return NODES.objectNode()
                    .put(CLASS, lengths.text(custom.className()))
                    .set(PAYLOAD, string(source.substring(custom.from(), custom.to())));
        }
        return value instanceof Members members ? container(members) : atom(sourceOf(value));
    }

    String sourceOf(PhpValue value) {
        return source.substring(value.start(), value.end());
    }

    /** The members by their names in JSON. A property loses its mark of private or protected unless two would clash. */
    Map<String, Member> byName(Members container) {
        Set<String> stored = container.members().stream().map(this::storedName).collect(Collectors.toSet());
        Map<String, Member> named = new LinkedHashMap<>();
        for (Member member : container.members()) {
            String name = storedName(member);
            String bare = name.substring(name.lastIndexOf('\0') + 1);
            boolean unmark = container.className() != null
                    && name.startsWith("\0")
                    && !stored.contains(bare)
                    && !named.containsKey(bare)
                    && !bare.startsWith("__");
            named.put(unmark ? bare : name, member);
        }
        return named;
    }

    private String storedName(Member member) {
        return member.key() instanceof Text text
                ? lengths.text(source.substring(text.from(), text.to()))
                : source.substring(member.key().start() + 2, member.key().end() - 1);
    }

    private JsonNode container(Members container) {
        if (isList(container)) {
            ArrayNode list = NODES.arrayNode();
            container.members().forEach(member -> list.add(json(member.value())));
            return list;
        }
        ObjectNode object = NODES.objectNode();
        if (container.className() != null) {
            object.put(CLASS, lengths.text(container.className()));
        }
        byName(container).forEach((name, member) -> object.set(name, json(member.value())));
        return object;
    }

    private boolean isList(Members container) {
        return container.className() == null
                && IntStream.range(0, container.members().size())
                        .allMatch(index ->
                                sourceOf(container.members().get(index).key()).equals("i:" + index + ";"));
    }

    private JsonNode string(String units) {
        byte[] bytes = lengths.utf8(units);
        return Lengths.isUtf8(bytes)
                ? NODES.stringNode(lengths.text(units))
                : NODES.objectNode().put(BASE64, Base64.getEncoder().encodeToString(bytes));
    }

    private JsonNode atom(String atom) {
        String body = atom.substring(2, Math.max(2, atom.length() - 1));
        return switch (atom.charAt(0)) {
            case 'N' -> NODES.nullNode();
            case 'b' -> NODES.booleanNode(body.equals("1"));
            case 'i' -> body.length() > LONGEST_NUMBER ? NODES.stringNode(body) : integer(new BigInteger(body));
            case 'd' -> floatingPoint(body);
            case 'E' ->
                NODES.objectNode().put(ENUM, lengths.text(body.substring(body.indexOf('"') + 1, body.length() - 1)));
            default -> NODES.objectNode().put(VERBATIM, lengths.text(atom));
        };
    }

    private static JsonNode integer(BigInteger number) {
        return number.abs().compareTo(LARGEST_EXACT) > 0
                ? NODES.stringNode(number.toString())
                : NODES.numberNode(number.longValue());
    }

    private static JsonNode floatingPoint(String body) {
        double number = body.endsWith("N") || body.endsWith("F") ? Double.NaN : Double.parseDouble(body);
        return Double.isFinite(number) ? NODES.numberNode(BigDecimal.valueOf(number)) : NODES.stringNode(body);
    }
}
