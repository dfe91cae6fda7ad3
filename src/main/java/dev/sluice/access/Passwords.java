package dev.sluice.access;

import dev.sluice.store.Secrets;
import dev.sluice.tool.ToolFailure;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** Passwords, stored as {@code iterations:salt:hash} of PBKDF2 with HMAC-SHA-512. */
public final class Passwords {
    private static final int ITERATIONS = 210_000;
    private static final HexFormat HEX = HexFormat.of();

    /** Matches nothing and takes as long as a real hash, so that timing does not tell which names exist. */
    private static final String DECOY = ITERATIONS + ":00:00";

    private Passwords() {}

    public static String generate() {
        return HEX.formatHex(Secrets.random(12));
    }

    /** A password that a person chose, unless it is too short or absurdly long. */
    public static String acceptable(String password) {
        if (password.strip().length() < 12 || password.length() > 1000) {
            throw ToolFailure.invalid("A password has from 12 to 1,000 characters.");
        }
        return password;
    }

    static String hash(String password) {
        byte[] salt = Secrets.random(16);
        return ITERATIONS + ":" + HEX.formatHex(salt) + ":" + HEX.formatHex(derive(password, salt, ITERATIONS));
    }

    static boolean matches(String password, @Nullable String stored) {
        String[] parts = (stored == null ? DECOY : stored).split(":", 3);
        byte[] derived = derive(password, HEX.parseHex(parts[1]), Integer.parseInt(parts[0]));
        return MessageDigest.isEqual(derived, HEX.parseHex(parts[2]));
    }

    /** Keyboards and editors differ in how they compose an accented letter. */
    private static byte[] derive(String password, byte[] salt, int iterations) {
        char[] letters = Normalizer.normalize(password, Normalizer.Form.NFC).toCharArray();
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                    .generateSecret(new PBEKeySpec(letters, salt, iterations, 256))
                    .getEncoded();
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
