package dev.sluice.access;

import dev.sluice.config.Environment;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where people reach this Sluice, for the links that it hands out. A request's Host header has no say in it. */
@ApplicationScoped
public class PublicAddress {
    private final Optional<URI> configured = Environment.system().publicUrl();
    private volatile @Nullable String local;

    /** The address with its context root and no closing slash. */
    public String base() {
        String seen = local;
        return seen == null ? base("http", Environment.system().port(), "") : seen;
    }

    /** The address, on a server that listens as given. */
    public String base(String scheme, int port, String contextPath) {
        return configured.map(URI::toString).orElse(scheme + "://127.0.0.1:" + port + contextPath);
    }

    /** No portable API tells the port that a server listens on, so the first request does. */
    void learnFrom(HttpServletRequest request) {
        if (local == null) {
            local = base(request.getScheme(), request.getLocalPort(), request.getContextPath());
        }
    }
}
