package dev.sluice.tool;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The one declaration of a tool. A handler fails by throwing {@link ToolFailure}; any other exception is logged, and
 * the client learns nothing of it.
 *
 * <pre>{@code
 * Tool.of("run_query", "Run query", "Runs one read-only statement.", Hints.READS, List.of(CONNECTION, SQL),
 *         call -> Answer.ofJson(reads.run(call.caller(), call.get(CONNECTION), call.get(SQL))));
 * }</pre>
 *
 * @param handler for a tool that waits, returns a future that is not yet done, and so holds no thread
 */
public record Tool(
        String name,
        String title,
        String description,
        Hints hints,
        List<Parameter<?>> parameters,
        Function<Call, CompletableFuture<Answer>> handler) {

    /** The argument that nearly every tool takes. The audit trail files a call under its value. */
    public static final Parameter<String> CONNECTION =
            Parameter.string("connection", "Name or id from list_connections.");

    /** A tool that answers on the caller's thread. */
    public static Tool of(
            String name,
            String title,
            String description,
            Hints hints,
            List<Parameter<?>> parameters,
            Function<Call, Answer> handler) {
        return new Tool(
                name, title, description, hints, parameters, handler.andThen(CompletableFuture::completedFuture));
    }

    /** Checks the arguments and runs the handler. */
    public CompletableFuture<Answer> call(Caller caller, ObjectNode arguments) {
        return handler.apply(new Call(caller, parameters, arguments));
    }

    public ObjectNode inputSchema() {
        ObjectNode schema = Json.MAPPER.createObjectNode().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = Json.MAPPER.createArrayNode();
        for (Parameter<?> parameter : parameters) {
            properties.set(parameter.name(), parameter.schema());
            if (parameter.isRequired()) {
                required.add(parameter.name());
            }
        }
        return required.isEmpty() ? schema : schema.set("required", required);
    }
}
