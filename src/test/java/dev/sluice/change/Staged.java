package dev.sluice.change;

import dev.sluice.backup.BackupDirectory;
import dev.sluice.connection.Database;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Outcome;
import dev.sluice.engine.Preview;
import dev.sluice.engine.Trace;
import dev.sluice.store.Ids;
import dev.sluice.tool.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A change on a real database, with everything but Sluice's store: the action, the writer and the backup files. */
public final class Staged implements Attempt {
    private final String id = Ids.next();
    private final ChangeAction action;
    private final Database database;
    private final Preview preview;
    private final Function<Staged, Long> work;
    private final Path root;

    /** Called with each step, and with "committing" once the receipt is kept. */
    public Consumer<String> onStep = step -> {};

    public Optional<Duration> timeLimit = Optional.empty();
    public Duration longestBlock = Duration.ofSeconds(60);
    public boolean waived;
    public BackupDirectory files;
    private String receipt = "";

    private Staged(ChangeAction action, Database database, Path root, Preview preview, Function<Staged, Long> work) {
        this.action = action;
        this.database = database;
        this.root = root;
        this.preview = Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(preview.masked()), Preview.class);
        this.work = work;
        this.files = new BackupDirectory(root, id, Long.MAX_VALUE);
    }

    public static Staged sql(Database database, Path root, String sql) {
        return of(
                new SqlAction(), database, root, Json.MAPPER.createObjectNode().put("sql", sql));
    }

    /** The arguments are JSON, less its braces. */
    public static Staged tool(Database database, Path root, String tool, String table, String arguments) {
        return of(
                new SqlAction(),
                database,
                root,
                ((ObjectNode) Json.MAPPER.readTree("{" + arguments + "}"))
                        .put("tool", tool)
                        .put("table", table));
    }

    public static Staged of(ChangeAction action, Database database, Path root, JsonNode request) {
        return new Staged(
                action,
                database,
                root,
                action.preview(database, request),
                staged -> action.apply(database, request, staged.preview, staged));
    }

    public Preview preview() {
        return preview;
    }

    public long apply() {
        return database.change(() -> work.apply(this));
    }

    public Staged applied() {
        apply();
        return this;
    }

    public Staged undo() {
        return reversal(action, action.previewUndo(database, trace()));
    }

    public Staged restoreCopy() {
        return reversal(new SqlAction(), database.engine().writer().previewUndo(trace(), database.confirmed(), true));
    }

    public Outcome outcome() {
        return action.outcome(database, trace());
    }

    private Staged reversal(ChangeAction by, Preview planned) {
        return new Staged(by, database, root, planned, staged -> by.undo(database, trace(), staged.preview, staged));
    }

    private Trace trace() {
        return new Trace(id, receipt, files);
    }

    @Override
    public String changeId() {
        return id;
    }

    @Override
    public String clientName() {
        return "tester";
    }

    @Override
    public Optional<Duration> timeLimit() {
        return timeLimit;
    }

    @Override
    public boolean isBackupWaived() {
        return waived;
    }

    @Override
    public Duration longestBlock() {
        return longestBlock;
    }

    @Override
    public Archive archive() {
        return files;
    }

    @Override
    public void progress(String text) {
        onStep.accept(text);
    }

    @Override
    public void onCancel(Runnable interrupt) {}

    @Override
    public void committing(String text, boolean atomic) {
        receipt = text;
        onStep.accept("committing");
    }
}
