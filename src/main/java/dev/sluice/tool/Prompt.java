package dev.sluice.tool;

import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * A ready-made request that a person picks in their AI client.
 *
 * @param writer gives the text of the one user message
 */
public record Prompt(
        String name, String title, String description, List<Parameter<?>> parameters, Function<Call, String> writer) {

    /** Checks the arguments and writes the message. */
    public String text(Caller caller, ObjectNode arguments) {
        return writer.apply(new Call(caller, parameters, arguments));
    }
}
