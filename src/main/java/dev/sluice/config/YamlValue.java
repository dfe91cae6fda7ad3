package dev.sluice.config;

import dev.sluice.tool.Names;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A place in the YAML file, which knows its line. Scalars are taken as text, so YAML's typing cannot turn the
 * password {@code 007} into a number, and variables are filled in after parsing, so a value cannot add structure.
 */
record YamlValue(Path file, Environment environment, String key, Node node) {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{([^}]*)(}?)");

    /** The file's one document, unless it is empty. */
    static Optional<YamlValue> read(Path file, Environment environment) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return new Compose(LoadSettings.builder().build())
                    .composeInputStream(bytes)
                    .map(root -> new YamlValue(file, environment, "the file", root))
                    .filter(YamlValue::isPresent);
        } catch (MarkedYamlEngineException malformed) {
            // Its own message quotes the line, which may hold a password.
            throw new ConfigurationException(place(file, malformed.getProblemMark()) + "not valid YAML: "
                    + malformed.getProblem() + ". Indent with spaces, and quote values that hold *, ${ or a colon.");
        } catch (IOException | YamlEngineException unreadable) {
            throw unreadable.getCause() instanceof CharacterCodingException
                    ? new ConfigurationException(file + " is not UTF-8 text: save it as UTF-8")
                    : new ConfigurationException("Cannot read " + file, unreadable);
        }
    }

    /** Checks that this is a mapping with no key but these, and none of them twice. */
    YamlValue withKeys(String... known) {
        Set<String> seen = new HashSet<>();
        for (NodeTuple entry : entries()) {
            String name = name(entry);
            YamlValue place = child(key, entry.getKeyNode());
            if (!List.of(known).contains(name)) {
                throw place.error("unknown key " + Names.quoted(name) + "." + Names.suggestion(name, List.of(known))
                        + " The keys here are " + String.join(", ", known));
            }
            if (!seen.add(name)) {
                throw place.error("'" + name + "' appears twice");
            }
        }
        return this;
    }

    Optional<YamlValue> optional(String name) {
        return entries().stream()
                .filter(entry -> name(entry).equals(name))
                .map(entry -> child(name, entry.getValueNode()))
                .filter(YamlValue::isPresent)
                .findFirst();
    }

    YamlValue required(String name) {
        return optional(name).orElseThrow(() -> error("'" + name + "' is missing"));
    }

    /** The items of the list under a key; none if the key is absent. */
    List<YamlValue> items(String name) {
        return optional(name).map(YamlValue::items).orElse(List.of());
    }

    /** The text with its variables filled in, spaces and all. */
    String exactText() {
        return filled(false);
    }

    String text() {
        return as(text -> text);
    }

    /** Parses the text, and reports the parser's {@link IllegalArgumentException} at this line. */
    <T> T as(Function<String, T> parser) {
        return parsed(filled(false), parser);
    }

    DatabaseUrl url() {
        return parsed(filled(true), text -> DatabaseUrls.parse(text, file.resolveSibling("")));
    }

    /** The contents of the file that this names. A relative path starts at the YAML file. */
    String fileText() {
        Path named = as(text -> Environment.path(file.resolveSibling(""), text));
        try {
            return Files.readString(named);
        } catch (IOException unreadable) {
            throw error("cannot read " + named + " as UTF-8 text");
        }
    }

    /** A mapping whose keys are the writer's own. */
    Map<String, String> textsByKey() {
        withKeys(entries().stream().map(YamlValue::name).toArray(String[]::new));
        return entries().stream()
                .map(YamlValue::name)
                .collect(Collectors.toMap(name -> name, name -> required(name).text()));
    }

    /** Builds a value, and reports its {@link IllegalArgumentException} at this line. */
    <T> T checking(Supplier<T> build) {
        try {
            return build.get();
        } catch (IllegalArgumentException bad) {
            throw error(String.valueOf(bad.getMessage()));
        }
    }

    ConfigurationException error(String cause) {
        return new ConfigurationException(place(file, node.getStartMark()) + key + ": " + cause);
    }

    private <T> T parsed(String text, Function<String, T> parser) {
        if (text.isBlank()) {
            throw error("the value is empty");
        }
        return checking(() -> parser.apply(text.strip()));
    }

    private String filled(boolean isUrl) {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("expected a single value");
        }
        String text = scalar.getValue();
        return VARIABLE.matcher(text).replaceAll(found -> {
            String value = variable(found);
            // In a URL's sign-in or options a variable is one literal value; elsewhere it may be the whole URL.
            boolean escape =
                    isUrl && (text.indexOf('@', found.end()) >= 0 || text.lastIndexOf('=', found.start()) >= 0);
            return Matcher.quoteReplacement(
                    escape ? URLEncoder.encode(value, StandardCharsets.UTF_8).replace("+", "%20") : value);
        });
    }

    private String variable(MatchResult found) {
        String name = found.group(1);
        if (name == null) {
            return "${";
        }
        if (found.group(2).isEmpty() || !name.matches("\\w+")) {
            throw error("write a variable as ${NAME}, or $${ for the characters themselves");
        }
        return environment.variable(name).orElseThrow(() -> error("the variable " + name + " is not set"));
    }

    private List<YamlValue> items() {
        if (!(node instanceof SequenceNode list)) {
            throw error("expected a list: [one, two], or lines that start with a dash");
        }
        return list.getValue().stream().map(item -> child(key, item)).toList();
    }

    private List<NodeTuple> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw error("expected keys with values, as in 'name: value'");
        }
        return mapping.getValue();
    }

    private boolean isPresent() {
        return !(node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().matches("|~|null"));
    }

    private YamlValue child(String name, Node child) {
        return new YamlValue(file, environment, name, child);
    }

    private static String name(NodeTuple entry) {
        return entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    private static String place(Path file, Optional<Mark> mark) {
        return file + mark.map(at -> ", line " + (at.getLine() + 1)).orElse("") + ": ";
    }
}
