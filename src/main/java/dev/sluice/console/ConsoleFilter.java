package dev.sluice.console;

import dev.sluice.audit.Actor;
import dev.sluice.audit.AuditEntry;
import dev.sluice.audit.AuditQueue;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;

/**
 * The console's door. It turns away forms sent by other sites, sends anyone who is not signed in to the sign-in page, and
 * keeps pages out of caches and frames.
 */
public class ConsoleFilter extends HttpFilter {
    static final String HOME = "/console/queue";
    static final String SIGN_IN = "/console/sign-in";

    private static final String SIGN_OUT = "/console/sign-out";
    private static final long serialVersionUID = 1L;

    @Inject
    private transient Visitor visitor;

    @Inject
    private transient AuditQueue audit;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Frame-Options", "DENY");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "same-origin");
        String path = request.getServletPath() + (request.getPathInfo() == null ? "" : request.getPathInfo());
        boolean post = request.getMethod().equals("POST");
        // Pages use Ajax only to refresh themselves, which must not keep an abandoned session alive.
        boolean refresh = request.getHeader("Faces-Request") != null;
        visitor.arrive(!refresh);
        if (post && isFromAnotherSite(request)) {
            response.sendError(HttpServletResponse.SC_FORBIDDEN);
        } else if (path.matches("/console/?") || (path.equals(SIGN_IN) && !post && visitor.isSignedIn())) {
            redirect(request, response, HOME);
        } else if (path.equals(SIGN_OUT) && post) {
            visitor.signOut();
            redirect(request, response, SIGN_IN);
        } else if (path.equals(SIGN_IN) || path.equals(SignOnServlet.START) || path.equals(SignOnServlet.CALLBACK)) {
            chain.doFilter(request, response);
        } else if (!visitor.isSignedIn()) {
            askToSignIn(request, response, path, refresh);
        } else if (visitor.mayOpen(path)) {
            chain.doFilter(request, response);
        } else {
            Actor actor = Actor.user(visitor.getPerson().name());
            audit.add(new AuditEntry(Instant.now(), actor, "open_page", null, null, "refused", path, null));
            response.sendError(HttpServletResponse.SC_FORBIDDEN);
        }
    }

    /** Relative, unlike {@code sendRedirect}, which behind a TLS proxy would send the browser to plain HTTP. */
    static void redirect(HttpServletRequest request, HttpServletResponse response, String path) {
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", request.getContextPath() + path);
    }

    /**
     * A form also carries its view's state, which is bound to the session. This covers the forms that have none, and a
     * page on another port of this host, which the Origin check and SameSite cookies both let through.
     */
    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        return site != null && !site.equals("same-origin");
    }

    private static void askToSignIn(
            HttpServletRequest request, HttpServletResponse response, String path, boolean refresh) throws IOException {
        if (refresh) {
            response.setContentType("text/xml;charset=UTF-8");
            response.getWriter()
                    .print("<partial-response><redirect url=\""
                            + request.getServletContext().getContextPath() + SIGN_IN + "\"/></partial-response>");
        } else if (request.getMethod().equals("GET")) {
            String wanted = path + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
            redirect(request, response, SIGN_IN + "?next=" + Pages.encoded(wanted));
        } else {
            redirect(request, response, SIGN_IN);
        }
    }
}
