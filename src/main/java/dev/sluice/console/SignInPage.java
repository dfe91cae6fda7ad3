package dev.sluice.console;

import dev.sluice.access.People;
import dev.sluice.access.Person;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.Optional;

/** Signs a person in, and takes them to the page that they asked for. */
@Named
@RequestScoped
public class SignInPage {
    @Inject
    private People people;

    @Inject
    private Visitor visitor;

    private String name = "";
    private String password = "";

    public void submit(String next) {
        Optional<Person> person = people.signIn(name, password);
        if (person.isEmpty()) {
            Pages.showError("The name or the password is wrong.");
            return;
        }
        visitor.signIn(person.get());
        Pages.redirect(next.matches("/console/[a-z-]+(\\?[\\w=&%.-]*)?") ? next : ConsoleFilter.HOME);
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public String getPassword() {
        return password;
    }

    public void setPassword(String password) {
        this.password = password;
    }
}
