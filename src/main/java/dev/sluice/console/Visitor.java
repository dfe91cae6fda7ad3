package dev.sluice.console;

import dev.sluice.access.People;
import dev.sluice.access.Person;
import dev.sluice.config.Role;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who is using the console. */
@Named
@RequestScoped
public class Visitor {
    private static final String VISIT = "sluice.visit";
    private static final String ADMIN_PAGES = "/console/admin/";

    @Inject
    private HttpServletRequest request;

    @Inject
    private People people;

    private @Nullable Person person;

    public boolean isSignedIn() {
        return person != null;
    }

    public Person getPerson() {
        return Objects.requireNonNull(person);
    }

    public boolean isApprover() {
        return getPerson().has(Role.APPROVER);
    }

    public boolean isAdmin() {
        return getPerson().has(Role.ADMIN);
    }

    /** Spares people a page of refusals. The EJBs behind the page check the role themselves. */
    boolean mayOpen(String path) {
        return !path.startsWith(ADMIN_PAGES) || isAdmin();
    }

    /** Finds the request's person, and ends a session that has run out. */
    void arrive(boolean active) {
        HttpSession session = request.getSession(false);
        if (session == null || !(session.getAttribute(VISIT) instanceof Visit visit)) {
            return;
        }
        Instant now = Instant.now();
        if (!visit.isOver(now) && visit.passwordMark().equals(people.passwordMark(visit.personId()))) {
            person = people.find(visit.personId()).orElse(null);
        }
        if (person == null) {
            session.invalidate();
        } else if (active) {
            session.setAttribute(VISIT, visit.activeAt(now));
        }
    }

    /** With a new session id, since someone else may have planted the old one. */
    void signIn(Person signedIn) {
        HttpSession session = request.getSession();
        request.changeSessionId();
        Instant now = Instant.now();
        session.removeAttribute(Notices.SECRET);
        session.setAttribute(VISIT, new Visit(signedIn.id(), people.passwordMark(signedIn.id()), now, now));
    }

    void signOut() {
        if (isSignedIn()) {
            request.getSession().invalidate();
        }
    }
}
