package dev.sluice.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.config.ConfigurationException;
import dev.sluice.config.Environment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts what the store must not hold in the clear, with AES-256-GCM under a key that is kept outside it. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final byte[] key;

    private Secrets(byte[] key) {
        this.key = key;
    }

    /** The first start leaves an encrypted mark in the store; any later start must be able to read it. */
    static Secrets matching(Connection store, Environment environment) throws IOException, SQLException {
        Path file = environment.home().resolve("secret.key");
        Optional<byte[]> given = environment.secretKey();
        Secrets secrets = new Secrets(given.isPresent() ? given.get() : keyFrom(file));
        try (PreparedStatement mark = store.prepareStatement(
                "UPDATE installation SET key_check = COALESCE(key_check, ?) RETURNING key_check")) {
            mark.setString(1, secrets.encrypt("sluice"));
            try (ResultSet marked = mark.executeQuery()) {
                marked.next();
                secrets.decrypt(marked.getString(1));
            }
        } catch (IllegalStateException otherKey) {
            throw new ConfigurationException("The store was set up with another secret key. Set SLUICE_SECRET_KEY to"
                    + " that key, or put its file back at " + file);
        }
        return secrets;
    }

    public String encrypt(String text) {
        byte[] nonce = random(NONCE_BYTES);
        byte[] sealed = crypt(Cipher.ENCRYPT_MODE, nonce, text.getBytes(UTF_8));
        ByteBuffer both =
                ByteBuffer.allocate(nonce.length + sealed.length).put(nonce).put(sealed);
        return Base64.getEncoder().encodeToString(both.array());
    }

    public String decrypt(String stored) {
        byte[] both = Base64.getDecoder().decode(stored);
        byte[] sealed = Arrays.copyOfRange(both, NONCE_BYTES, both.length);
        return new String(crypt(Cipher.DECRYPT_MODE, Arrays.copyOf(both, NONCE_BYTES), sealed), UTF_8);
    }

    public static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    private byte[] crypt(int mode, byte[] nonce, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException("A stored secret does not match the key", failure);
        }
    }

    private static byte[] keyFrom(Path file) throws IOException {
        if (Files.size(OwnerOnly.file(file)) == 0) {
            String key = Base64.getEncoder().encodeToString(random(32));
            Files.writeString(file, key + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        }
        return Environment.key(file.toString(), Files.readString(file));
    }
}
