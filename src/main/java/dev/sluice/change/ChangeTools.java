package dev.sluice.change;

import static dev.sluice.tool.Tool.CONNECTION;

import dev.sluice.tool.Answer;
import dev.sluice.tool.Feature;
import dev.sluice.tool.Hints;
import dev.sluice.tool.Parameter;
import dev.sluice.tool.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;

/** The tools that propose a change and follow it. */
@ApplicationScoped
public class ChangeTools implements Feature {
    private static final Parameter<String> SQL = Parameter.string("sql", "One statement.");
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
                Tool.of(
                        "execute_sql",
                        "Execute SQL",
                        "Proposes one statement that changes data or schema. Nothing runs until a person approves:"
                                + " give the user the review_url, then call wait_for_change.",
                        Hints.OVERWRITES,
                        List.of(CONNECTION, SQL),
                        call -> Answer.of(proposals.propose(call.caller(), call.get(CONNECTION), call.get(SQL)))),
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
}
