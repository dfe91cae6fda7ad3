package dev.sluice.api;

import dev.sluice.access.Person;
import jakarta.enterprise.context.RequestScoped;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The person whose token came with this request. */
@RequestScoped
public class ApiUser {
    private @Nullable Person person;

    void signIn(Person known) {
        person = known;
    }

    Person person() {
        return Objects.requireNonNull(person);
    }
}
