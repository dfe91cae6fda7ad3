package dev.sluice.console;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import org.jspecify.annotations.Nullable;

/** What an action leaves for the page that follows it. That page takes it out of the session, so it is shown once. */
@Named
@RequestScoped
public class Notices {
    static final String TEXT = "sluice.notice";
    static final String SECRET = "sluice.secret";

    @Inject
    private HttpServletRequest request;

    private @Nullable String text;
    private @Nullable String secret;

    @PostConstruct
    void take() {
        // Not a queue that refreshes itself in another tab.
        if (request.getMethod().equals("GET")) {
            text = take(TEXT);
            secret = take(SECRET);
        }
    }

    public @Nullable String getText() {
        return text;
    }

    public @Nullable String getSecret() {
        return secret;
    }

    private @Nullable String take(String key) {
        HttpSession session = request.getSession(false);
        if (session == null || !(session.getAttribute(key) instanceof String value)) {
            return null;
        }
        session.removeAttribute(key);
        return value;
    }
}
