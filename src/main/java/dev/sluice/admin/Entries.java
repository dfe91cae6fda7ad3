package dev.sluice.admin;

import dev.sluice.config.Values;
import dev.sluice.store.Ids;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The rules that connections, clients and users share. */
final class Entries {
    private Entries() {}

    static <E extends NamedEntry> E find(EntityManager store, Class<E> kind, String id) {
        E entry = Ids.isWellFormed(id) ? store.find(kind, id) : null;
        if (entry == null) {
            throw missing();
        }
        return entry;
    }

    static ToolFailure missing() {
        return ToolFailure.notFound("There is no such entry. It may have been removed.");
    }

    static <E extends NamedEntry> E editable(EntityManager store, Class<E> kind, String id) {
        E entry = find(store, kind, id);
        if (entry.isFromFile()) {
            throw ToolFailure.refused(
                    Names.quoted(entry.name()) + " comes from the configuration file. Change it there.");
        }
        return entry;
    }

    static String newName(EntityManager store, Class<? extends NamedEntry> kind, String typed) {
        String name = name(typed);
        if (NamedEntry.all(store, kind).stream().anyMatch(entry -> entry.name().equalsIgnoreCase(name))) {
            throw ToolFailure.invalid("The name " + Names.quoted(name) + " is taken.");
        }
        return name;
    }

    static String name(String typed) {
        return checked(() -> Values.name(typed.strip()));
    }

    /** Settings check themselves, in words that follow a line number in the file. Here they stand alone. */
    static <T> T checked(Supplier<T> parse) {
        try {
            return parse.get();
        } catch (IllegalArgumentException bad) {
            String words = String.valueOf(bad.getMessage());
            throw ToolFailure.invalid(Character.toUpperCase(words.charAt(0)) + words.substring(1) + ".");
        }
    }

    /** Without the items that a test picks, and with some more. */
    static <T> List<T> replacing(List<T> items, Predicate<T> dropped, List<T> added) {
        return Stream.concat(items.stream().filter(dropped.negate()), added.stream())
                .distinct()
                .toList();
    }
}
