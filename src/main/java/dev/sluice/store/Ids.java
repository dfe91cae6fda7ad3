package dev.sluice.store;

import java.util.HexFormat;

/** Ids that nodes can make without asking each other, that cannot be guessed, and that cost a model few tokens. */
public final class Ids {
    private Ids() {}

    public static String next() {
        return HexFormat.of().formatHex(Secrets.random(10));
    }

    /** Checked before a look-up, since PostgreSQL answers some text with an error, not with no rows. */
    public static boolean isWellFormed(String text) {
        return text.matches("[0-9a-f]{20}");
    }
}
