package dev.sluice.guard;

import dev.sluice.catalog.RelationName;
import dev.sluice.catalog.Routine;
import java.util.List;

/** What the guard must know of one engine's SQL. */
public interface Dialect {
    boolean has(Trait trait);

    /** The one place where a name is quoted. */
    String quote(String name);

    default String quote(RelationName name) {
        return quote(name.schema()) + "." + quote(name.name());
    }

    /** Whether a name, which may hold hyphens, is that of a project whose datasets the connection uses. */
    default boolean isProject(String name) {
        return false;
    }

    /** What the catalog calls a schema that is written after a database or a project. */
    default String schemaIn(String qualifier, String schema) {
        return schema;
    }

    /** Whether what looks like a schema before a function is part of the name of a built-in one. */
    default boolean isFunctionPrefix(String lowerCaseName) {
        return false;
    }

    /** The verdict on a word before a bracket that the catalog does not list as a function. */
    Routine.Trust trustOfUnlisted(String lowerCaseName);

    /** Whether a name that the catalog lacks is a harmless source of rows, such as {@code dual}. */
    boolean isBuiltInTable(String lowerCaseName);

    /** What to put before a statement to get its plan without running it. */
    String explainPrefix();

    /** An ORDER BY over all of some quoted columns, whatever their types, that holds inside a derived table. */
    String orderByAll(List<String> quotedColumns);
}
