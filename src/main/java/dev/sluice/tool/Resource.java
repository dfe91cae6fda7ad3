package dev.sluice.tool;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * A family of JSON documents that a client reads by URI.
 *
 * @param uriTemplate such as {@code gadwal://{connection}/table/{name}}: each parameter fills one whole segment
 * @param listed the members to show a caller without being asked, each as its parameters' values in order
 * @param reader gives a member's JSON
 */
public record Resource(
        String uriTemplate,
        String name,
        String description,
        List<Parameter<?>> parameters,
        Function<Caller, List<List<String>>> listed,
        Function<Call, String> reader) {

    public List<String> uris(Caller caller) {
        return listed.apply(caller).stream().map(this::uri).toList();
    }

    /** The document at a URI, or nothing if the URI belongs to another family. */
    public Optional<String> read(Caller caller, String uri) {
        String[] expected = uriTemplate.split("/", -1);
        String[] given = uri.split("/", expected.length);
        if (given.length != expected.length) {
            return Optional.empty();
        }
        ObjectNode arguments = Json.MAPPER.createObjectNode();
        for (int index = 0; index < expected.length; index++) {
            String segment = expected[index];
            if (segment.startsWith("{")) {
                arguments.put(segment.substring(1, segment.length() - 1), decoded(given[index]));
            } else if (!segment.equals(given[index])) {
                return Optional.empty();
            }
        }
        return Optional.of(reader.apply(new Call(caller, parameters, arguments)));
    }

    private String uri(List<String> values) {
        String uri = uriTemplate;
        for (int index = 0; index < values.size(); index++) {
            String encoded = URLEncoder.encode(values.get(index), StandardCharsets.UTF_8);
            uri = uri.replace("{" + parameters.get(index).name() + "}", encoded.replace("+", "%20"));
        }
        return uri;
    }

    private static String decoded(String segment) {
        try {
            return URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw ToolFailure.invalid("In a URI, write the % of " + Names.quoted(segment) + " as %25.");
        }
    }
}
