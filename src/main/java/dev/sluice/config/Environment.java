package dev.sluice.config;

import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings that come from outside the store. A bad value throws {@link ConfigurationException}. */
public final class Environment {
    private static final Environment SYSTEM = new Environment(
            name -> System.getProperty(name.toLowerCase(Locale.ROOT).replace('_', '.'), System.getenv(name)));

    private final Function<String, @Nullable String> variables;

    private Environment(Function<String, @Nullable String> variables) {
        this.variables = variables;
    }

    /** Environment variables, where a system property such as {@code sluice.home} overrides {@code SLUICE_HOME}. */
    public static Environment system() {
        return SYSTEM;
    }

    public static Environment of(Map<String, String> variables) {
        return new Environment(variables::get);
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.apply(name));
    }

    public Path home() {
        return parsed("SLUICE_HOME", text -> path(Path.of(""), text)).orElseGet(() -> path(Path.of(""), "~/.sluice"));
    }

    public Path backupDirectory() {
        return parsed("SLUICE_BACKUP_DIR", text -> path(Path.of(""), text)).orElseGet(() -> home().resolve("backups"));
    }

    public String bind() {
        return parsed("SLUICE_BIND", text -> text).orElse("127.0.0.1");
    }

    public int port() {
        return parsed("SLUICE_PORT", text -> Values.number(text, 1, 65_535)).orElse(8080);
    }

    /** The address that people and clients use, with its context root and no closing slash. */
    public Optional<URI> publicUrl() {
        return parsed("SLUICE_PUBLIC_URL", text -> {
            URI url = URI.create(text.replaceFirst("/+$", ""));
            if (url.getHost() == null
                    || url.getScheme() == null
                    || !url.getScheme().matches("(?i)https?")) {
                throw new IllegalArgumentException("write a full address, such as https://sluice.example.com");
            }
            return url;
        });
    }

    public Optional<Path> configFile() {
        return parsed("SLUICE_CONFIG", text -> path(Path.of(""), text));
    }

    public Optional<String> adminPassword() {
        return variable("SLUICE_ADMIN_PASSWORD").filter(password -> !password.isBlank());
    }

    public boolean resetAdmin() {
        return parsed("SLUICE_RESET_ADMIN", Values::bool).orElse(false);
    }

    public DatabaseUrl storeUrl() {
        return parsed("SLUICE_STORE_URL", text -> {
                    DatabaseUrl url = DatabaseUrls.parse(text, home());
                    if (url.engine() != EngineKind.POSTGRESQL) {
                        throw new IllegalArgumentException("give a PostgreSQL URL, or leave it unset to use SQLite");
                    }
                    return url;
                })
                .orElseGet(() -> DatabaseUrls.sqlite(home().resolve("store.db")));
    }

    public Optional<byte[]> secretKey() {
        return parsed("SLUICE_SECRET_KEY", text -> key("SLUICE_SECRET_KEY", text));
    }

    /** Reads a secret key, blaming a bad one on the variable or file that it came from. */
    public static byte[] key(String source, String text) {
        if (!text.strip().matches("[A-Za-z0-9+/]{43}=?")) {
            throw new ConfigurationException(source + ": give 32 bytes in base64, as `openssl rand -base64 32` prints");
        }
        return Base64.getDecoder().decode(text.strip());
    }

    /** No shell has expanded a {@code ~} that was written in quotes, a unit file or YAML. */
    static Path path(Path base, String text) {
        Path path = text.startsWith("~/") ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text);
        return base.resolve(path).toAbsolutePath().normalize();
    }

    private <T> Optional<T> parsed(String name, Function<String, T> parser) {
        try {
            return variable(name)
                    .map(String::strip)
                    .filter(text -> !text.isEmpty())
                    .map(parser);
        } catch (IllegalArgumentException bad) {
            throw new ConfigurationException(name + ": " + bad.getMessage());
        }
    }
}
