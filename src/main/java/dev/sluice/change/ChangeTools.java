package dev.sluice.change;

import static dev.sluice.tool.Tool.CONNECTION;

import dev.sluice.tool.Answer;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Json;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The tools that propose a change and follow it. */
@ApplicationScoped
public class ChangeTools implements Feature {
    /** For every tool that proposes a change. */
    public static final Parameter<Optional<String>> REASON =
            Parameter.string("reason", "Why, for the reviewer.").optional();

    private static final Parameter<String> SQL = Parameter.string("sql", "One statement.");
    private static final Parameter<String> TABLE = Parameter.string("table", "Table name.");
    private static final Parameter<Optional<String>> SCHEMA =
            Parameter.string("schema", "Default: the connection's.").optional();
    private static final Parameter<List<ObjectNode>> ROWS =
            Parameter.objects("rows", "Up to 1,000, each column → value, as reads return them.");
    private static final Parameter<List<ObjectNode>> KEYS =
            Parameter.objects("keys", "Up to 1,000, each primary-key column → value.");
    private static final Parameter<ObjectNode> VALUES =
            Parameter.object("values", "Column → new value, for every row.");
    private static final Parameter<Optional<String>> KIND =
            Parameter.string("kind", "table or view.").optional();
    private static final Parameter<String> CHANGE_ID = Parameter.string("change_id", "As a write tool returned it.");
    private static final Parameter<Integer> TIMEOUT =
            Parameter.integer("timeout_seconds", "Default 55.", 0, 120).orElse(55);

    @Inject
    private Proposals proposals;

    @Override
    public String title() {
        return "Change data";
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                write(
                        "execute_sql",
                        "Execute SQL",
                        "One statement that changes data or schema. By the connection's level it runs, is refused, or is pending:"
                                + " then give the user the review_url and call wait_for_change. Destructive ones always wait.",
                        Hints.OVERWRITES,
                        SQL),
                write(
                        "insert_rows",
                        "Insert rows",
                        "Inserts rows. Same rules as execute_sql.",
                        Hints.ADDS,
                        TABLE,
                        ROWS,
                        SCHEMA),
                write(
                        "update_rows",
                        "Update rows",
                        "Sets values on rows by primary key. Same rules as execute_sql.",
                        Hints.OVERWRITES,
                        TABLE,
                        KEYS,
                        VALUES,
                        SCHEMA),
                write(
                        "delete_rows",
                        "Delete rows",
                        "Deletes rows by primary key. Same rules as execute_sql.",
                        Hints.OVERWRITES,
                        TABLE,
                        KEYS,
                        SCHEMA),
                write(
                        "drop_object",
                        "Drop object",
                        "Drops a table or view, after approval and a backup.",
                        Hints.OVERWRITES,
                        TABLE,
                        KIND,
                        SCHEMA),
                write(
                        "truncate_table",
                        "Truncate table",
                        "Removes every row, after approval and a backup.",
                        Hints.OVERWRITES,
                        TABLE,
                        SCHEMA),
                Tool.of(
                        "list_pending_changes",
                        "List pending changes",
                        "Your changes that await a decision, and those decided in the last day.",
                        Hints.READS,
                        List.of(),
                        call -> Answer.of(proposals.list(call.caller()))),
                Tool.of(
                        "get_change_status",
                        "Get change status",
                        "The status of one of your changes: pending, approved, applied, rejected (with the"
                                + " reviewer's reason), expired or failed.",
                        Hints.READS,
                        List.of(CHANGE_ID),
                        call -> Answer.of(proposals.status(call.caller(), call.get(CHANGE_ID)))),
                new Tool(
                        "wait_for_change",
                        "Wait for change",
                        "Waits until one of your changes is applied, rejected, expired or failed. If time runs out"
                                + " first you get its present status, and can call again.",
                        Hints.READS,
                        List.of(CHANGE_ID, TIMEOUT),
                        call -> proposals
                                .await(call.caller(), call.get(CHANGE_ID), Duration.ofSeconds(call.get(TIMEOUT)))
                                .thenApply(Answer::of)));
    }

    /** A tool whose own arguments are the request of a {@link SqlAction}. */
    private Tool write(String name, String title, String description, Hints hints, Parameter<?>... own) {
        List<Parameter<?>> parameters = new ArrayList<>(List.of(CONNECTION));
        parameters.addAll(List.of(own));
        parameters.add(REASON);
        return Tool.of(name, title, description, hints, parameters, call -> {
            ObjectNode request = Json.MAPPER.createObjectNode().put("tool", name);
            for (Parameter<?> parameter : own) {
                Object value = call.get(parameter);
                (value instanceof Optional<?> optional ? optional : Optional.of(value))
                        .ifPresent(given -> request.set(parameter.name(), Json.MAPPER.valueToTree(given)));
            }
            return Answer.of(proposals.propose(
                    call.caller(),
                    call.get(CONNECTION),
                    SqlAction.NAME,
                    request,
                    call.get(REASON).orElse(null)));
        });
    }
}
