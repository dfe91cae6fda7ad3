package dev.sluice.access;

import dev.sluice.config.Environment;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Refuses requests under a foreign Host or Origin, which is how a web page would reach a Sluice on its reader's machine. */
public class HostFilter extends HttpFilter {
    private static final long serialVersionUID = 1L;

    private final transient TrustedNames names =
            new TrustedNames(Environment.system().publicUrl());

    @Inject
    private transient PublicAddress address;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        boolean trusted =
                names.allowsHost(request.getHeader("Host")) && names.allowsOrigin(request.getHeader("Origin"));
        if (trusted || isHealthCheck(request)) {
            address.learnFrom(request);
            chain.doFilter(request, response);
            return;
        }
        response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        response.setContentType("text/plain;charset=UTF-8");
        response.getWriter()
                .println("Sluice does not answer to this Host or Origin. Set SLUICE_PUBLIC_URL to its address.");
    }

    /** Load balancers call a node by its IP address. */
    private static boolean isHealthCheck(HttpServletRequest request) {
        return request.getRequestURI().equals(request.getContextPath() + "/api/v1/health");
    }
}
