package dev.sluice.wordpress.search;

import dev.sluice.catalog.Relation;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a table that a search may see.
 *
 * @param key empty if no visible columns address a row
 * @param fields the visible columns that can hold text
 * @param stamps the columns that an update would otherwise set to the present time
 * @param visibleRows a condition that leaves out secret rows
 */
record Table(
        Relation relation,
        String quoted,
        List<Field> key,
        List<Field> fields,
        List<Field> stamps,
        String visibleRows,
        boolean hasTriggers) {

    String name() {
        return relation.name().name();
    }

    Optional<Field> field(String name) {
        return fields.stream().filter(field -> field.name().equals(name)).findFirst();
    }

    /** A query for the key and then some columns, to which conditions can be added with AND. */
    String select(Stream<String> columns) {
        return Stream.concat(key.stream().map(Field::quoted), columns)
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + quoted + " WHERE " + visibleRows));
    }

    /** A condition for one bound key. */
    String keyIs() {
        return key.stream().map(field -> field.quoted() + " = ?").collect(Collectors.joining(" AND "));
    }

    /** A condition for several. MariaDB uses no index for a list of rows in an UPDATE. */
    String keyIn(int count) {
        return key.size() == 1
                ? key.get(0).quoted() + " IN (" + String.join(",", Collections.nCopies(count, "?")) + ")"
                : "(" + String.join(" OR ", Collections.nCopies(count, keyIs())) + ")";
    }

    /** A row's place, for a message. */
    String place(Key row) {
        return name() + " (" + row.describe(key) + ")";
    }
}
