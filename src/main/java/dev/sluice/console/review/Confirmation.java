package dev.sluice.console.review;

import dev.sluice.engine.Preview;
import dev.sluice.engine.TableEffect;
import dev.sluice.guard.WriteKind;
import java.util.Optional;

/** The name that a reviewer types to approve a change that can lose data: its table's, or else its connection's. */
public record Confirmation(String name, String fullName) {
    static Optional<Confirmation> neededFor(Preview preview, String connection) {
        if (preview.kind().compareTo(WriteKind.DESTRUCTIVE) < 0) {
            return Optional.empty();
        }
        return preview.effects().stream()
                .filter(effect -> !effect.cascade() && preview.kind() == WriteKind.DESTRUCTIVE)
                .map(TableEffect::table)
                // A name that no keyboard has would leave the change impossible to approve.
                .filter(table -> table.name().matches("[\\p{L}\\p{N}\\p{Punct} ]+"))
                .map(table -> new Confirmation(table.name().strip(), table.toString()))
                .findFirst()
                .or(() -> Optional.of(new Confirmation(connection, connection)));
    }

    /** A phone's keyboard capitalises the first letter and adds a space. */
    boolean accepts(String typed) {
        return typed.strip().equalsIgnoreCase(name) || typed.strip().equalsIgnoreCase(fullName);
    }
}
