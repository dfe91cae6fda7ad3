package dev.sluice.access;

import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that Sluice answers to: loopback's, and the public URL's if there is one. */
final class TrustedNames {
    private static final String LOOPBACK = "localhost|127\\.0\\.0\\.1|\\[::1]";
    private static final String PORT = "(?::\\d+)?";

    private final Pattern hosts;
    private final Pattern origins;

    TrustedNames(Optional<URI> publicUrl) {
        String host = publicUrl.map(url -> "|" + Pattern.quote(url.getHost())).orElse("");
        String origin = publicUrl.map(url -> "|" + Pattern.quote(origin(url))).orElse("");
        hosts = Pattern.compile("(?:" + LOOPBACK + host + ")" + PORT, Pattern.CASE_INSENSITIVE);
        origins = Pattern.compile("https?://(?:" + LOOPBACK + ")" + PORT + origin, Pattern.CASE_INSENSITIVE);
    }

    boolean allowsHost(@Nullable String header) {
        return header != null && hosts.matcher(header).matches();
    }

    /** Only browsers send an Origin. */
    boolean allowsOrigin(@Nullable String header) {
        return header == null || origins.matcher(header).matches();
    }

    /** Browsers leave out a scheme's usual port. */
    private static String origin(URI url) {
        int usual = url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        boolean implied = url.getPort() == -1 || url.getPort() == usual;
        return url.getScheme() + "://" + url.getHost() + (implied ? "" : ":" + url.getPort());
    }
}
