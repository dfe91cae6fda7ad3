package dev.sluice.console;

import dev.sluice.access.People;
import dev.sluice.access.Person;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.Optional;

/** Who is using the console. The session holds only an id, so a changed role or a removed account counts at once. */
@Named
@RequestScoped
public class Visitor {
    private static final String PERSON_ID = "sluice.person";

    @Inject
    private HttpServletRequest request;

    @Inject
    private People people;

    public boolean isSignedIn() {
        return find().isPresent();
    }

    public Person getPerson() {
        return find().orElseThrow();
    }

    public void signOut() {
        request.getSession().invalidate();
        Pages.redirect(ConsoleFilter.SIGN_IN);
    }

    /** With a new session id, since someone else may have planted the old one. */
    void signIn(Person person) {
        HttpSession session = request.getSession();
        request.changeSessionId();
        session.setAttribute(PERSON_ID, person.id());
    }

    private Optional<Person> find() {
        HttpSession session = request.getSession(false);
        return (session != null && session.getAttribute(PERSON_ID) instanceof String id)
                ? people.find(id)
                : Optional.empty();
    }
}
