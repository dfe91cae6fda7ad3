package dev.sluice.engine.write;

import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.ForeignKey;
import dev.sluice.catalog.RelationName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Orders rows so that each comes after those that it refers to. */
final class RowOrder {
    record Batch(RowSet set, List<List<String>> rows) {}

    private static final class Node {
        final RowSet set;
        final List<String> values;
        final List<Node> children = new ArrayList<>(0);
        int parents;

        Node(RowSet set, List<String> values) {
            this.set = set;
            this.values = values;
        }
    }

    private RowOrder() {}

    /** Rows that refer to each other in a ring come last, in one batch for each table. */
    static List<Batch> parentsFirst(Catalog catalog, List<Batch> tables) {
        Map<RelationName, List<Node>> nodes = new LinkedHashMap<>();
        for (Batch table : tables) {
            nodes.put(
                    table.set().table.name(),
                    table.rows().stream()
                            .map(values -> new Node(table.set(), values))
                            .toList());
        }
        for (Batch table : tables) {
            for (Reachable.Referrer referrer : Reachable.referrers(catalog, table.set().table)) {
                link(
                        nodes.getOrDefault(table.set().table.name(), List.of()),
                        nodes.getOrDefault(referrer.table().name(), List.of()),
                        referrer.key());
            }
        }
        List<Node> all = nodes.values().stream().flatMap(List::stream).toList();
        List<Batch> ordered = new ArrayList<>();
        List<Node> ready = all.stream().filter(node -> node.parents == 0).toList();
        while (!ready.isEmpty()) {
            addByTable(ready, ordered);
            List<Node> next = new ArrayList<>();
            for (Node node : ready) {
                for (Node child : node.children) {
                    if (--child.parents == 0) {
                        next.add(child);
                    }
                }
            }
            ready = next;
        }
        addByTable(all.stream().filter(node -> node.parents > 0).toList(), ordered);
        return ordered;
    }

    private static void link(List<Node> parents, List<Node> children, ForeignKey key) {
        Map<List<String>, Node> byKey = new HashMap<>();
        for (Node parent : children.isEmpty() ? List.<Node>of() : parents) {
            byKey.put(folded(parent.set.pick(parent.values, key.targetColumns())), parent);
        }
        for (Node child : children) {
            List<String> reference = child.set.pick(child.values, key.columns());
            Node parent = RowSet.isUsable(reference) ? byKey.get(folded(reference)) : null;
            if (parent != null && parent != child) {
                parent.children.add(child);
                child.parents++;
            }
        }
    }

    /** SQLite lets a number refer to the same digits as text. */
    private static List<String> folded(List<String> literals) {
        return literals.stream().map(literal -> literal.replace("'", "")).toList();
    }

    private static void addByTable(List<Node> nodes, List<Batch> batches) {
        Map<RowSet, List<List<String>>> bySet = new LinkedHashMap<>();
        nodes.forEach(node ->
                bySet.computeIfAbsent(node.set, unused -> new ArrayList<>()).add(node.values));
        bySet.forEach((set, rows) -> batches.add(new Batch(set, rows)));
    }
}
