package dev.sluice.wordpress;

import dev.sluice.change.ChangeAction;
import dev.sluice.connection.Database;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Preview;
import dev.sluice.engine.PreviewDraft;
import dev.sluice.engine.Writer;
import dev.sluice.engine.write.JdbcWriter;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.Visibility;
import dev.sluice.guard.WriteCheck;
import dev.sluice.tool.Json;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.Sites.Option;
import dev.sluice.wordpress.site.NewValue;
import dev.sluice.wordpress.site.StoredValue;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** A change to one option: an UPDATE of one row, as {@code update_rows} would run it, after a backup of its table. */
@ApplicationScoped
public class OptionAction implements ChangeAction {
    static final String NAME = "wp_update_option";

    private static final String DETAIL = "option_differences";

    /**
     * What is stored with the change.
     *
     * @param before the text that the new one was serialized over
     */
    record Update(OptionPlace place, String before, String text, String sql) {}

    /** The parts of an option that a change would alter. Empty for any other kind of change. */
    public static List<String> differencesOf(Preview preview) {
        JsonNode detail = preview.detail();
        return detail == null
                ? List.of()
                : detail.path(DETAIL).valueStream().map(JsonNode::asString).toList();
    }

    static JsonNode request(Database database, OptionPlace typed, NewValue value) {
        Option option = new Sites(database).option(typed);
        String text = value.over(option.value());
        Writer writer = database.engine().writer();
        String sql = "UPDATE %s SET option_value = %s WHERE option_name = %s"
                .formatted(
                        database.engine().dialect().quote(option.table().name()),
                        writer.literal(option.table().column("option_value").orElseThrow(), StringNode.valueOf(text)),
                        writer.literal(
                                option.table().column("option_name").orElseThrow(),
                                StringNode.valueOf(option.value().name())));
        OptionPlace place = new OptionPlace(
                option.table().name().schema(),
                option.prefix(),
                typed.blog(),
                option.value().name());
        return Json.MAPPER.valueToTree(new Update(place, option.value().raw(), text, sql));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Preview preview(Database database, JsonNode request) {
        Update update = Json.MAPPER.treeToValue(request, Update.class);
        Visibility visibility = database.confirmed();
        JdbcWriter writer = JdbcWriter.of(database.engine());
        PreviewDraft draft =
                new PreviewDraft(writer.preview(new WriteCheck(visibility).check(update.sql()), visibility, true));
        // Read after the preview has fixed the row that the apply will compare with, so that no write slips between.
        Option option = unchanged(database, update);
        StoredValue stored = option.value();
        draft.summary = "Update the WordPress option " + Names.quoted(stored.name()) + " in "
                + option.table().name();
        draft.backup = writer.planBackup(visibility, List.of(option.table()), false);
        StoredValue next = new StoredValue(stored.name(), stored.lengths().units(update.text()), stored.lengths());
        draft.detail = Json.MAPPER.valueToTree(Map.of(DETAIL, Differences.between(stored.json(), next.json())));
        draft.notes.add(Answers.FLUSH_CACHE);
        return draft.finish();
    }

    @Override
    public long apply(Database database, JsonNode request, Preview approved, Attempt attempt) {
        Update update = Json.MAPPER.treeToValue(request, Update.class);
        Visibility visibility = database.confirmed();
        unchanged(database, update);
        CheckedWrite write = new WriteCheck(visibility).check(update.sql());
        return database.engine().writer().apply(write, visibility, approved, attempt);
    }

    private static Option unchanged(Database database, Update update) {
        Option option = new Sites(database).option(update.place());
        if (!option.value().raw().equals(update.before())) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT,
                    "The option " + Names.quoted(update.place().name())
                            + " has changed since this was proposed. Read it again.");
        }
        return option;
    }
}
