package dev.sluice.config;

import java.net.URI;
import java.net.URISyntaxException;

/** The addresses that Sluice calls. A fault never quotes one, since a webhook's is a secret. */
public final class WebUrls {
    private WebUrls() {}

    /** Throws {@link IllegalArgumentException} unless it is an HTTP or HTTPS address. */
    public static URI parse(String text) {
        try {
            URI url = new URI(text.strip());
            if (url.getHost() != null
                    && url.getPort() <= 65_535
                    && url.getUserInfo() == null
                    && String.valueOf(url.getScheme()).matches("(?i)https?")) {
                return url;
            }
        } catch (URISyntaxException malformed) {
            // Its message holds the address.
        }
        throw new IllegalArgumentException("write a full address that starts with https://, with no user or password");
    }

    /** Throws {@link IllegalArgumentException} if others on the network could read or alter what goes there. */
    public static URI requirePrivate(URI url) {
        if (!"https".equalsIgnoreCase(url.getScheme())
                && !String.valueOf(url.getHost()).matches("(?i)localhost|127\\.0\\.0\\.1|\\[::1]")) {
            throw new IllegalArgumentException("the provider's addresses must use https://, except on this machine");
        }
        return url;
    }
}
