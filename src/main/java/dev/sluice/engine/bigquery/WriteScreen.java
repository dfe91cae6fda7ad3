package dev.sluice.engine.bigquery;

import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.guard.CheckedWrite;
import dev.sluice.guard.Tokens;
import dev.sluice.guard.Visibility;
import dev.sluice.guard.Wildcards;
import dev.sluice.guard.WriteKind;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Holds the guard's verdict on a write against what its dry run says, and refuses what only BigQuery can do. */
final class WriteScreen {
    private static final Set<String> USE_FILES = Set.of("EXPORT_DATA", "EXPORT_MODEL", "LOAD_DATA");

    /** The statements whose reach the guard follows. */
    private static final Set<String> FOLLOWED = Set.of("""
            INSERT UPDATE DELETE MERGE TRUNCATE_TABLE CREATE_TABLE CREATE_TABLE_AS_SELECT CREATE_VIEW
            CREATE_MATERIALIZED_VIEW CREATE_FUNCTION CREATE_SCHEMA ALTER_TABLE ALTER_VIEW ALTER_MATERIALIZED_VIEW
            DROP_TABLE DROP_VIEW DROP_MATERIALIZED_VIEW DROP_EXTERNAL_TABLE DROP_SNAPSHOT_TABLE DROP_FUNCTION
            DROP_TABLE_FUNCTION DROP_PROCEDURE""".split("\\s+"));

    /** Each takes a whole table, which can be an old version, a dropped one or another project's. */
    private static final Set<String> COPY_WHOLE = Set.of("CLONE", "COPY", "LIKE", "REPLICA");

    private final BigQueryEngine engine;
    private final CheckedWrite write;
    private final Visibility visibility;
    private final Estimate estimate;
    private final Tokens tokens;

    private WriteScreen(BigQueryEngine engine, CheckedWrite write, Visibility visibility, Estimate estimate) {
        this.engine = engine;
        this.write = write;
        this.visibility = visibility;
        this.estimate = estimate;
        this.tokens = Tokens.of(engine.dialect(), write.sql());
    }

    /** Dry-runs a write, and gives the estimate if it may be proposed or run. */
    static Estimate pass(BigQueryEngine engine, CheckedWrite write, Visibility visibility) {
        Estimate estimate = engine.jobs().dryRun(engine.jobs().query(write.sql(), true));
        WriteScreen screen = new WriteScreen(engine, write, visibility, estimate);
        screen.requireOneKnownStatement();
        screen.requireNothingHiddenCopied();
        screen.requireCurrentTables();
        estimate.requireWithin(engine.costLimit());
        return estimate;
    }

    private void requireOneKnownStatement() {
        String type = estimate.statementType();
        if (USE_FILES.contains(type) || tokens.isOneOf(0, Set.of("EXPORT", "LOAD"))) {
            throw ToolFailure.refused("Statements that read or write files are refused. Use INSERT or run_query.");
        }
        if (type.isEmpty() || (type.equals("SCRIPT") && !tokens.isOneOf(0, Set.of("CALL", "EXECUTE")))) {
            throw ToolFailure.refused("BigQuery takes this for a script. Send one statement in each call.");
        }
        if (type.equals("SELECT") && estimate.routines().isEmpty()) {
            throw ToolFailure.invalid("The statement only reads. Use run_query.");
        }
    }

    private void requireNothingHiddenCopied() {
        if (!visibility.withholdsAnything()) {
            return;
        }
        int query = tokens.find(tokens.all(), Set.of("SELECT"));
        boolean copies = tokens.is(0, "CREATE") && tokens.find(tokens.all(), COPY_WHOLE) < query;
        boolean unknownTable = usedTables()
                .anyMatch(name -> visibility.catalog().find(name).isEmpty()
                        && !Wildcards.isWildcard(name)
                        && !name.equals(target().orElse(null)));
        if (!FOLLOWED.contains(estimate.statementType())
                || write.kind() == WriteKind.UNRECOGNISED
                || copies
                || unknownTable) {
            throw ToolFailure.refused(
                    "This connection has hidden data, and Sluice cannot tell that the statement leaves"
                            + " it where it is. Use CREATE TABLE … AS SELECT with named columns, or give the user the statement.");
        }
    }

    /** No fingerprint shows a changed column, so the tables that the verdict rested on are fetched again. */
    private void requireCurrentTables() {
        List<Relation> known = Stream.concat(
                        write.shape().tables().stream(),
                        usedTables().flatMap(name -> visibility.catalog().find(name).stream()))
                .distinct()
                .toList();
        if (!engine.catalog().areCurrent(known)) {
            throw new ToolFailure(
                    Code.CONFLICT, "A table of the statement has just changed its columns. Propose it again.");
        }
        target().ifPresent(name -> {
            if (!visibility.isOffered(name.schema())) {
                throw ToolFailure.notFound("The statement's dataset is not one that list_schemas shows.");
            }
            // In a dataset that ignores letter case, a name that the catalog lacks can still be a table's.
            boolean foreseen = write.shape().tables().stream()
                    .anyMatch(table -> table.name().equals(name));
            if (!foreseen && !onlyCreates() && engine.catalog().fetch(name).isPresent()) {
                throw new ToolFailure(
                        Code.CONFLICT, name + " exists already. Write its name exactly as list_tables shows it.");
            }
        });
    }

    private boolean onlyCreates() {
        return tokens.is(0, "CREATE") && !tokens.is(1, "OR");
    }

    private Stream<RelationName> usedTables() {
        return estimate.tables().stream().map(engine.dialect()::nameOf);
    }

    private Optional<RelationName> target() {
        return Optional.ofNullable(estimate.ddlTarget()).map(engine.dialect()::nameOf);
    }
}
