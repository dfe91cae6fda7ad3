package dev.sluice.change;

import dev.sluice.connection.Database;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Caps;
import dev.sluice.engine.Preview;
import dev.sluice.engine.Rows;
import dev.sluice.engine.Writer;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.ReadCheck;
import dev.sluice.guard.Visibility;
import dev.sluice.guard.WriteCheck;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A change that is one statement: a client's own under {@code sql}, or one written from a row tool's arguments. */
@ApplicationScoped
public class SqlAction implements ChangeAction {
    public static final String NAME = "sql";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Preview preview(Database database, JsonNode request) {
        Visibility visibility = database.confirmed();
        Writer writer = database.engine().writer();
        Preview preview = writer.preview(check(visibility, writer, request), visibility, request.has("keys"));
        if (preview.rows() != null && preview.rows() < request.path("keys").size()) {
            Statements statements = new Statements(visibility, writer, request);
            statements.keys().forEach(key -> requireRow(database, statements, key));
        }
        return preview;
    }

    @Override
    public long apply(Database database, JsonNode request, Preview approved, Attempt attempt) {
        Visibility visibility = database.confirmed();
        Writer writer = database.engine().writer();
        CheckedWrite write = check(visibility, writer, request);
        if (!write.sql().equals(approved.sql())
                || write.kind().compareTo(approved.kind()) > 0
                || !approved.follows().containsAll(write.shape().follows())) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT,
                    "The schema or what is hidden has changed since this was proposed, so nothing was applied. Propose it again.");
        }
        return writer.apply(write, visibility, approved, attempt);
    }

    private static CheckedWrite check(Visibility visibility, Writer writer, JsonNode request) {
        CheckedWrite write = new WriteCheck(visibility)
                .check(
                        request.has("sql")
                                ? request.get("sql").asString()
                                : new Statements(visibility, writer, request).sql());
        return request.path("tool").asString("").equals("truncate_table") ? write.asEmptying() : write;
    }

    private static void requireRow(Database database, Statements statements, List<String> key) {
        String condition = statements.condition(List.of(key));
        String sql = "SELECT 1 FROM "
                + database.engine().dialect().quote(statements.table().name()) + " WHERE " + condition;
        Rows found = database.read(visibility -> new ReadCheck(visibility).check(sql), Caps.of(1));
        if (Json.MAPPER.readTree(found.json()).path("rows").isEmpty()) {
            throw ToolFailure.notFound("No row of " + statements.table().name() + " has "
                    + condition.substring(0, Math.min(300, condition.length()))
                    + ", so nothing was changed. Read the keys again.");
        }
    }
}
