package dev.sluice.engine.write;

import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.engine.Archive;
import dev.sluice.engine.Attempt;
import dev.sluice.engine.Preview;
import dev.sluice.engine.write.Definition.Toggle;
import dev.sluice.engine.write.Manifest.Saved;
import dev.sluice.engine.write.RestorePlan.Step;
import dev.sluice.tool.ToolFailure;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link RestorePlan}. */
final class TableRestore {
    private final Session session;
    private final Mechanics mechanics;
    private final Archive.Input backup;
    private final Manifest manifest;
    private final RestorePlan plan;

    /** For each foreign key that a refill could break, a query for a row that would. */
    private final Map<String, String> orphanQueries = new LinkedHashMap<>();

    private final Map<String, RelationName> aliases = new LinkedHashMap<>();

    TableRestore(Session session, Archive.Input backup, RestorePlan plan) throws IOException {
        this.session = session;
        this.mechanics = session.mechanics();
        this.backup = backup;
        this.manifest = Manifest.read(backup);
        this.plan = plan;
    }

    long apply(@Nullable List<TableState> after, Preview approved, Attempt attempt) throws SQLException, IOException {
        session.progress("Checking the backup");
        backup.verify();
        if (!approved.follows().containsAll(plan.preview(session, manifest).follows())) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT,
                    "More columns are hidden than when this was proposed. Ask for it again.");
        }
        List<Relation> overwritten = present(tables(Step::overwrites));
        present(tables(Step.REFILL::equals)).forEach(this::addOrphanQueries);
        mechanics.prepareToRestore(session);
        session.beginLocked(overwritten, true, aliases);
        if (!plan.stillHolds(session, manifest, after)) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT,
                    "A table has changed since this undo was proposed, so nothing was overwritten. Ask for the undo again.");
        }
        Run run = new Run(session, attempt);
        if (approved.backup() != null && !attempt.isBackupWaived()) {
            run.save(approved.backup(), Set.of());
        }
        if (!mechanics.rollsBackDdl()) {
            run.markEarly(false, null);
        }
        Set<Toggle> links = new LinkedHashSet<>();
        Map<RelationName, Map<String, Long>> counters = new HashMap<>();
        takeDown(links, counters);
        refill();
        mechanics.unlockToCreate(session);
        create(links);
        for (Toggle link : links) {
            session.execute(link.on());
        }
        if (mechanics.rollsBackDdl()) {
            requireNoOrphans();
        }
        for (Saved table : tables(step -> step != Step.LEAVE && step != Step.COPY)) {
            advanceCounters(table, counters.getOrDefault(table.name(), Map.of()));
        }
        return run.commit(tables(step -> step != Step.LEAVE).stream()
                .mapToLong(table -> table.state().rows())
                .sum());
    }

    /** Drops the keys that stand in the way, and all that is to be rebuilt. */
    private void takeDown(Set<Toggle> links, Map<RelationName, Map<String, Long>> counters) throws SQLException {
        List<Saved> overwritten = tables(Step::overwrites);
        boolean inTheWay = overwritten.size() > 1 || plan.steps().contains(Step.REBUILD);
        for (Saved table : overwritten) {
            inTheWay |= table.entry() != null
                    && session.execute("SELECT 1 FROM " + session.quote(table.name()) + " LIMIT 1") > 0;
        }
        // The keys of a partition's parent stand in the way too.
        Set<RelationName> parents =
                overwritten.stream().flatMap(table -> table.needs().stream()).collect(Collectors.toSet());
        for (Saved table : manifest.tables().stream()
                .filter(saved -> overwritten.contains(saved)
                        || (saved.kind() == Relation.Kind.PARTITIONED_TABLE && parents.contains(saved.name())))
                .toList()) {
            Optional<Definition> present = mechanics.definition(session, table.name());
            if (present.isPresent()) {
                counters.put(table.name(), present.get().counters());
                for (Toggle link : inTheWay ? present.get().links() : List.<Toggle>of()) {
                    session.execute(link.off());
                    links.add(link);
                }
            }
        }
        List<Saved> rebuilt = inOrder(tables(Step.REBUILD::equals));
        for (int index = rebuilt.size() - 1; index >= 0; index--) {
            Saved table = rebuilt.get(index);
            String kind = table.kind().isView() || table.kind() == Relation.Kind.FOREIGN_TABLE
                    ? table.kind().label()
                    : "table";
            session.execute("DROP " + kind + " IF EXISTS " + session.quote(table.name()));
        }
    }

    private void refill() throws SQLException, IOException {
        List<Toggle> muted = new ArrayList<>();
        try {
            for (Saved table : tables(Step.REFILL::equals)) {
                for (Toggle trigger : mechanics.mutedTriggers(session, table.name())) {
                    session.execute(trigger.off());
                    muted.add(trigger);
                }
            }
            for (Saved table : tables(Step.REFILL::equals)) {
                if (session.execute("SELECT 1 FROM " + session.quote(table.name()) + " LIMIT 1") > 0) {
                    session.execute(mechanics.clear(session.quote(table.name())));
                }
                load(table, table.name());
            }
            if (!mechanics.rollsBackDdl()) {
                requireNoOrphans();
            }
        } catch (SQLException | IOException | RuntimeException failure) {
            if (!mechanics.rollsBackDdl()) {
                session.connection().rollback();
                unmute(muted);
            }
            throw failure;
        }
        unmute(muted);
    }

    private void unmute(List<Toggle> triggers) throws SQLException {
        for (Toggle trigger : triggers) {
            session.execute(trigger.on());
        }
    }

    private void create(Set<Toggle> links) throws SQLException, IOException {
        List<Saved> made = inOrder(tables(step -> step == Step.CREATE || step == Step.REBUILD));
        for (String schema : Set.copyOf(tables(step -> step != Step.LEAVE).stream()
                .map(table -> table.name().schema())
                .toList())) {
            if (!session.catalog().naming().schemas().contains(schema)) {
                session.execute("CREATE SCHEMA " + session.dialect().quote(schema));
            }
        }
        for (boolean views : List.of(false, true)) {
            List<Saved> batch = made.stream()
                    .filter(table -> table.kind().isView() == views)
                    .toList();
            for (Saved table : batch) {
                session.execute(table.definition().create());
                // Dropping a foreign table leaves its rows where they are.
                if (table.kind() != Relation.Kind.FOREIGN_TABLE) {
                    load(table, table.name());
                }
            }
            for (Saved table : batch) {
                session.progress("Indexing " + table.name());
                session.execute(table.definition().finish());
                links.addAll(table.definition().links());
            }
        }
        for (Saved table : tables(Step.COPY::equals)) {
            RelationName copy = RestorePlan.copyOf(table, manifest);
            session.execute(mechanics.createCopy(copy, table.definition().fields(), session.dialect()));
            load(table, copy);
        }
    }

    /** Each after those that it needs. */
    private static List<Saved> inOrder(List<Saved> tables) {
        List<Saved> ordered = new ArrayList<>();
        List<Saved> waiting = new ArrayList<>(tables);
        while (!waiting.isEmpty()) {
            Saved next = waiting.stream()
                    .filter(table ->
                            waiting.stream().noneMatch(other -> table.needs().contains(other.name())))
                    .findFirst()
                    .orElse(waiting.get(0));
            waiting.remove(next);
            ordered.add(next);
        }
        return ordered;
    }

    private void load(Saved table, RelationName into) throws SQLException, IOException {
        if (table.entry() != null && table.state().rows() > 0) {
            session.progress("Loading " + into);
            try (InputStream lines = backup.entry(table.entry())) {
                mechanics.load(session, into, table.definition().fields(), lines);
            }
        }
    }

    private void advanceCounters(Saved table, Map<String, Long> replaced) throws SQLException {
        Map<String, Long> present = mechanics
                .definition(session, table.name())
                .map(Definition::counters)
                .orElse(Map.of());
        for (Map.Entry<String, Long> saved : table.definition().counters().entrySet()) {
            long furthest = Math.max(saved.getValue(), replaced.getOrDefault(saved.getKey(), Long.MIN_VALUE));
            if (furthest > present.getOrDefault(saved.getKey(), Long.MIN_VALUE)) {
                mechanics.advance(session, table.name(), saved.getKey(), furthest);
            }
        }
    }

    private void addOrphanQueries(Relation table) {
        List<Reachable.Referrer> keys = new ArrayList<>(Reachable.referrers(session.catalog(), table));
        table.foreignKeys().forEach(key -> keys.add(new Reachable.Referrer(table, key)));
        for (Reachable.Referrer referrer : keys) {
            ForeignKey key = referrer.key();
            if (key.columns().size() != key.targetColumns().size()
                    || session.catalog().find(key.target()).isEmpty()) {
                continue;
            }
            String child = "child" + aliases.size();
            String parent = "parent" + aliases.size();
            aliases.put(child, referrer.table().name());
            aliases.put(parent, key.target());
            StringJoiner set = new StringJoiner(" AND ");
            StringJoiner equal = new StringJoiner(" AND ");
            for (int index = 0; index < key.columns().size(); index++) {
                String column =
                        child + "." + session.dialect().quote(key.columns().get(index));
                set.add(column + " IS NOT NULL");
                equal.add(parent + "."
                        + session.dialect().quote(key.targetColumns().get(index)) + " = " + column);
            }
            orphanQueries.put(
                    "SELECT 1 FROM " + session.quote(referrer.table().name()) + " " + child + " WHERE " + set
                            + " AND NOT EXISTS (SELECT 1 FROM " + session.quote(key.target()) + " " + parent + " WHERE "
                            + equal + ") LIMIT 1",
                    "Rows of " + referrer.table().name() + " would refer to rows that " + key.target()
                            + " does not have.");
        }
    }

    private void requireNoOrphans() throws SQLException {
        for (Map.Entry<String, String> query : orphanQueries.entrySet()) {
            if (session.execute(query.getKey()) > 0) {
                throw new ToolFailure(
                        ToolFailure.Code.CONFLICT, query.getValue() + " Restore a copy of the backup instead.");
            }
        }
    }

    private List<Saved> tables(Predicate<Step> wanted) {
        return plan.tables(manifest, wanted);
    }

    private List<Relation> present(List<Saved> tables) {
        return tables.stream()
                .flatMap(table -> session.catalog().find(table.name()).stream())
                .toList();
    }
}
