package dev.sluice.access;

import dev.sluice.store.Secrets;
import dev.sluice.tool.Sha256;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Bearer tokens. They are too long to guess, so one fast hash protects them in the store. */
public final class Tokens {
    private static final String BEARER = "Bearer ";

    private Tokens() {}

    /** The prefix lets secret scanners recognise one. */
    public static String generate() {
        return "sluice_" + HexFormat.of().formatHex(Secrets.random(20));
    }

    /** The token in an {@code Authorization} header; empty if it holds none. */
    public static String bearer(@Nullable String header) {
        return (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                ? header.substring(BEARER.length()).strip()
                : "";
    }

    static String hash(String token) {
        return Sha256.hex(token.getBytes(StandardCharsets.UTF_8), Sha256.WHOLE);
    }
}
