package dev.sluice.engine.write;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.ForeignKey.Action;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.guard.Visibility;
import dev.sluice.guard.WriteShape;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Which tables a change can reach: by foreign keys, partitions, dependent views and the text of triggers. */
final class Reachable {
    /** A foreign key, seen from the table that it refers to. */
    record Referrer(Relation table, ForeignKey key) {}

    private Reachable() {}

    /** The named tables first, and each other after the one that leads to it. */
    static List<Relation> from(Session session, WriteShape shape) throws SQLException {
        Catalog catalog = session.catalog();
        WriteShape.Verb verb = shape.verb();
        boolean cascades = shape.has(WriteShape.Feature.CASCADES);
        boolean deletes = verb.writesRows()
                || (verb == WriteShape.Verb.DROP && session.mechanics().dropCascades());
        Set<RelationName> seen = new LinkedHashSet<>();
        Deque<Relation> waiting = new ArrayDeque<>(shape.tables());
        while (!waiting.isEmpty()) {
            Relation table = waiting.remove();
            if (!seen.add(table.name())) {
                continue;
            }
            waiting.addAll(children(catalog, table));
            for (Referrer referrer : referrers(catalog, table)) {
                boolean follows = verb == WriteShape.Verb.UPDATE
                        ? acts(referrer.key().onUpdate())
                        : acts(referrer.key().onDelete()) || acts(referrer.key().onUpdate());
                if ((deletes && follows) || (verb == WriteShape.Verb.EMPTY && cascades)) {
                    waiting.add(referrer.table());
                }
            }
            if (verb == WriteShape.Verb.ALTER || (verb == WriteShape.Verb.DROP && cascades)) {
                session.mechanics()
                        .dependentViews(session, table.name())
                        .forEach(view -> catalog.find(view).ifPresent(waiting::add));
            }
            if (verb.writesRows()
                    || (verb == WriteShape.Verb.EMPTY && session.mechanics().dropCascades())) {
                for (Mechanics.Trigger trigger : session.mechanics().triggers(session, table.name())) {
                    waiting.addAll(namedIn(trigger.source(), session.visibility()));
                }
            }
        }
        return seen.stream().flatMap(name -> catalog.find(name).stream()).toList();
    }

    static List<Relation> children(Catalog catalog, Relation table) {
        return catalog.relations().stream()
                .filter(other -> other.parents().contains(table.name()))
                .toList();
    }

    /** A key of a partitioned table is repeated on each partition; those copies are left out. */
    static List<Referrer> referrers(Catalog catalog, Relation table) {
        Set<RelationName> names = new HashSet<>();
        addWithAncestors(catalog, table, names);
        List<Referrer> referrers = new ArrayList<>();
        for (Relation other : catalog.relations()) {
            for (ForeignKey key : other.foreignKeys()) {
                if (catalog.find(key.target())
                                .filter(target -> names.contains(target.name()))
                                .isPresent()
                        && other.parents().stream()
                                .flatMap(parent -> catalog.find(parent).stream())
                                .noneMatch(parent -> parent.kind() == Relation.Kind.PARTITIONED_TABLE
                                        && parent.foreignKeys().contains(key))) {
                    referrers.add(new Referrer(other, key));
                }
            }
        }
        return referrers;
    }

    static boolean acts(Action action) {
        return action != Action.NO_ACTION && action != Action.RESTRICT;
    }

    private static void addWithAncestors(Catalog catalog, Relation table, Set<RelationName> names) {
        names.add(table.name());
        table.parents()
                .forEach(name -> catalog.find(name).ifPresent(parent -> addWithAncestors(catalog, parent, names)));
    }

    private static List<Relation> namedIn(String source, Visibility visibility) {
        Set<String> words = Set.copyOf(List.of(source.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}_$]+")));
        return visibility.relations().stream()
                .filter(table -> !table.kind().isDerived()
                        && words.contains(table.name().name().toLowerCase(Locale.ROOT)))
                .toList();
    }
}
