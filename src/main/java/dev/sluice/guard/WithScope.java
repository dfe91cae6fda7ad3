package dev.sluice.guard;

import dev.sluice.tool.ToolFailure;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The WITH queries in reach at one point of a statement, each with the token that names it. */
final class WithScope {
    private final Map<String, Integer> names = new HashMap<>();
    private final @Nullable WithScope outer;
    private final boolean recursive;
    private boolean defining = true;

    WithScope(@Nullable WithScope outer, boolean recursive) {
        this.recursive = recursive;
        this.outer = outer;
    }

    void add(String name, int token) {
        names.put(name, token);
    }

    /** The walk has left the list's bodies for the query that uses them. */
    void endDefinitions() {
        defining = false;
    }

    int find(String name) {
        Integer token = names.get(name);
        return token != null ? token : outer == null ? Mention.NONE : outer.find(name);
    }

    /** Refuses a recursive query that is named from a WITH query inside it. MySQL rejects that; MariaDB can crash. */
    void requirePlainRecursion(String name) {
        boolean nested = false;
        WithScope scope = this;
        for (; scope != null && !scope.names.containsKey(name); scope = scope.outer) {
            nested |= scope.defining;
        }
        if (nested && scope != null && scope.defining && scope.recursive) {
            throw ToolFailure.refused("A query of a WITH RECURSIVE list is named from another WITH inside that list."
                    + " Move the inner queries out into the one list.");
        }
    }
}
