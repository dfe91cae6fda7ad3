package dev.sluice.wordpress.php;

import static dev.sluice.wordpress.php.PhpDocument.BASE64;
import static dev.sluice.wordpress.php.PhpDocument.CLASS;
import static dev.sluice.wordpress.php.PhpDocument.ENUM;
import static dev.sluice.wordpress.php.PhpDocument.PAYLOAD;
import static dev.sluice.wordpress.php.PhpDocument.VERBATIM;

import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.php.PhpValue.Member;
import dev.sluice.wordpress.php.PhpValue.Members;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Serializes JSON over the value that it replaces. JSON cannot tell 1.0 from 1, a huge integer from a string or a
 * private property from a public one, so each part takes those from the part that it succeeds.
 */
public final class PhpWriter {
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,18}");
    private static final Pattern ARRAY_INDEX = Pattern.compile("0|[1-9]\\d{0,8}");
    private static final String NAME = "[A-Za-z_\\P{ASCII}][\\w\\\\\\P{ASCII}]*+";
    private static final Pattern CLASS_NAME = Pattern.compile(NAME);
    private static final Pattern ENUM_CASE = Pattern.compile(NAME + ":" + NAME);
    /** Clients rewrite numbers: 1.0 comes back as 1. */
    private static final Comparator<JsonNode> BY_VALUE = (one, other) -> one.isNumber() && other.isNumber()
            ? one.decimalValue().compareTo(other.decimalValue())
            : (one.equals(other) ? 0 : 1);

    private final PhpDocument old;
    private final StringBuilder out = new StringBuilder();

    private PhpWriter(PhpDocument old) {
        this.old = old;
    }

    /** The units of a value that succeeds none. */
    public static String serialize(JsonNode value, Lengths lengths) {
        return serialize(value, PhpDocument.of("N;", lengths).orElseThrow());
    }

    /** The units of a value. Every part that is as it was keeps its bytes. */
    public static String serialize(JsonNode value, PhpDocument old) {
        PhpWriter writer = new PhpWriter(old);
        writer.out.append(old.source(), 0, old.root().start());
        writer.write(value, old.root(), 0);
        String written = writer.out
                .append(old.source(), old.root().end(), old.source().length())
                .toString();
        PhpDocument result = PhpDocument.of(written, old.lengths()).orElseThrow();
        if (hasReference(result, result.root()) && !outline(result).equals(outline(old))) {
            throw ToolFailure.invalid("The value holds PHP references, which point at other parts by position, so its"
                    + " keys cannot be added, removed or moved. Change values only, or pass raw.");
        }
        return written;
    }

    private void write(JsonNode value, @Nullable PhpValue before, int depth) {
        if (depth >= PhpParser.DEEPEST) {
            throw ToolFailure.invalid("The value is nested more than " + PhpParser.DEEPEST + " deep.");
        }
        Members container = before instanceof Members members ? members : null;
        if (before != null && container == null && old.json(before).equals(BY_VALUE, value)) {
            out.append(old.sourceOf(before));
        } else if (value.isArray()) {
            list(value, container, depth);
        } else if (value.isObject()) {
            object(value, container, depth);
        } else {
            scalar(value, before == null ? "" : old.sourceOf(before));
        }
    }

    private void scalar(JsonNode value, String before) {
        if (value.isNull()) {
            out.append("N;");
        } else if (value.isBoolean()) {
            out.append(value.booleanValue() ? "b:1;" : "b:0;");
        } else if (value.isNumber()) {
            boolean integer = value.isIntegralNumber() && value.canConvertToLong() && !before.startsWith("d:");
            out.append(integer ? "i:" : "d:").append(value.asString()).append(';');
        } else if (before.startsWith("i:")
                && isInteger(value.stringValue())
                && value.stringValue().length() > 15) {
            out.append("i:").append(value.stringValue()).append(';');
        } else {
            String units = units(value);
            if (PhpParser.isBroken(units)) {
                throw ToolFailure.invalid("The string " + Names.quoted(value.stringValue())
                        + " looks like serialized PHP but does not parse: its lengths must count bytes."
                        + " Correct them, or use wp_search_replace, which does.");
            }
            quoted("s:", units).append(';');
        }
    }

    private void list(JsonNode list, @Nullable Members before, int depth) {
        List<Member> members = before == null ? List.of() : before.members();
        // An element that has only moved is found by its content.
        Map<String, PhpValue> byContent = new HashMap<>();
        List<String> contents = new ArrayList<>();
        for (Member member : members) {
            contents.add(old.json(member.value()).toString());
            byContent.putIfAbsent(contents.get(contents.size() - 1), member.value());
        }
        out.append("a:").append(list.size()).append(":{");
        for (int index = 0; index < list.size(); index++) {
            String content = list.get(index).toString();
            PhpValue inPlace = index < members.size() ? members.get(index).value() : null;
            boolean stayed = inPlace != null && contents.get(index).equals(content);
            out.append("i:").append(index).append(';');
            write(list.get(index), stayed ? inPlace : byContent.getOrDefault(content, inPlace), depth + 1);
        }
        out.append('}');
    }

    private void object(JsonNode object, @Nullable Members before, int depth) {
        Map<String, Member> stored = before == null ? Map.of() : old.byName(before);
        if (stored.keySet().stream().noneMatch(List.of(ENUM, BASE64, VERBATIM, PAYLOAD)::contains) && marked(object)) {
            return;
        }
        boolean hasClass =
                object.has(CLASS) && (!stored.containsKey(CLASS) || before == null || before.className() != null);
        List<String> names = new ArrayList<>(object.propertyNames());
        if (hasClass) {
            names.remove(CLASS);
            quoted("O:", name(object.get(CLASS), CLASS_NAME, "App\\Settings")).append(':');
        } else {
            out.append("a:");
        }
        out.append(names.size()).append(":{");
        boolean sameKind = before != null && hasClass == (before.className() != null);
        for (String name : inStoredOrder(names, stored)) {
            Member member = stored.get(name);
            if (member != null && sameKind) {
                out.append(old.sourceOf(member.key()));
            } else if (!hasClass && isInteger(name)) {
                out.append("i:").append(name).append(';');
            } else {
                quoted("s:", old.lengths().units(name)).append(';');
            }
            write(object.get(name), member == null ? null : member.value(), depth + 1);
        }
        out.append('}');
    }

    /** Writes an object that stands for something JSON cannot say; false if it is an ordinary one. */
    private boolean marked(JsonNode object) {
        if (object.size() == 1 && object.has(ENUM)) {
            quoted("E:", name(object.get(ENUM), ENUM_CASE, "Size:Big")).append(';');
        } else if (object.size() == 1 && object.has(BASE64)) {
            quoted("s:", units(object)).append(';');
        } else if (object.size() == 2 && object.has(CLASS) && object.has(PAYLOAD)) {
            String payload = units(object.get(PAYLOAD));
            quoted("C:", name(object.get(CLASS), CLASS_NAME, "App\\Settings"));
            out.append(':')
                    .append(payload.length())
                    .append(":{")
                    .append(payload)
                    .append('}');
        } else if (object.size() == 1 && object.has(VERBATIM)) {
            throw ToolFailure.invalid("A " + VERBATIM + " value cannot be changed, added or moved. Pass raw.");
        } else {
            return false;
        }
        return true;
    }

    /** JavaScript moves integer keys to the front, in ascending order. That alone is no wish to reorder them. */
    private static List<String> inStoredOrder(List<String> sent, Map<String, Member> stored) {
        List<String> kept = sent.stream().filter(stored::containsKey).toList();
        List<String> original =
                stored.keySet().stream().filter(Set.copyOf(kept)::contains).toList();
        List<String> asJavaScript = original.stream()
                .sorted(Comparator.comparingInt(
                        name -> ARRAY_INDEX.matcher(name).matches() ? Integer.parseInt(name) : Integer.MAX_VALUE))
                .toList();
        return kept.equals(asJavaScript) && !kept.equals(original)
                ? Stream.concat(original.stream(), sent.stream().filter(name -> !stored.containsKey(name)))
                        .toList()
                : sent;
    }

    private String units(JsonNode string) {
        if (string.isString()) {
            return old.lengths().units(string.stringValue());
        }
        try {
            return old.lengths()
                    .units(Base64.getDecoder().decode(string.path(BASE64).stringValue("?")));
        } catch (IllegalArgumentException notBase64) {
            throw ToolFailure.invalid(BASE64 + " must hold base64, and " + PAYLOAD + " a string.");
        }
    }

    private String name(JsonNode name, Pattern form, String example) {
        if (!form.matcher(name.stringValue("")).matches()) {
            throw ToolFailure.invalid(Names.quoted(name.toString()) + " is not a PHP name such as " + example + ".");
        }
        return units(name);
    }

    private StringBuilder quoted(String type, String units) {
        return out.append(type)
                .append(units.length())
                .append(":\"")
                .append(units)
                .append('"');
    }

    private static boolean isInteger(String text) {
        return INTEGER.matcher(text).matches() && new BigInteger(text).bitLength() < Long.SIZE;
    }

    private static boolean hasReference(PhpDocument document, PhpValue value) {
        return value instanceof Members container
                ? container.members().stream().anyMatch(member -> hasReference(document, member.value()))
                : "rR".indexOf(document.source().charAt(value.start())) >= 0;
    }

    private static String outline(PhpDocument document) {
        StringBuilder outline = new StringBuilder();
        outline(document, document.root(), outline);
        return outline.toString();
    }

    /** All that decides which value a reference's number means. */
    private static void outline(PhpDocument document, PhpValue value, StringBuilder outline) {
        if (value instanceof Members container) {
            outline.append(container.className()).append('{');
            for (Member member : container.members()) {
                outline(document, member.value(), outline.append(document.sourceOf(member.key())));
            }
            outline.append('}');
        } else if ("rRC".indexOf(document.source().charAt(value.start())) >= 0) {
            outline.append(document.sourceOf(value));
        }
    }
}
