package dev.sluice.console;

import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Sends anyone who is not signed in to the sign-in page, and keeps pages out of caches and frames. */
public class ConsoleFilter extends HttpFilter {
    static final String HOME = "/console/queue";
    static final String SIGN_IN = "/console/sign-in";

    private static final long serialVersionUID = 1L;

    @Inject
    private transient Visitor visitor;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Frame-Options", "DENY");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "same-origin");
        String path = request.getServletPath() + (request.getPathInfo() == null ? "" : request.getPathInfo());
        if (path.matches("/console/?")) {
            redirect(request, response, HOME);
        } else if (path.equals(SIGN_IN) || visitor.isSignedIn()) {
            chain.doFilter(request, response);
        } else {
            String wanted = path + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
            redirect(request, response, SIGN_IN + "?next=" + URLEncoder.encode(wanted, StandardCharsets.UTF_8));
        }
    }

    /** Relative, unlike {@code sendRedirect}, which behind a TLS proxy would send the browser to plain HTTP. */
    static void redirect(HttpServletRequest request, HttpServletResponse response, String path) {
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", request.getContextPath() + path);
    }
}
