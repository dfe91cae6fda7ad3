package dev.sluice.config;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and compares database URLs. No message repeats the URL, which can hold a password. */
public final class DatabaseUrls {
    private static final Pattern SCHEME = Pattern.compile("(?is)(?:jdbc:)?([a-z0-9]+):(.*)");
    private static final String HOST = "(?:\\[[0-9a-fA-F:.]+]|[\\w.-]+)(?::\\d{1,5})?";

    /** The sign-in ends at the first {@code @} that leaves a valid rest, so a pasted password needs no escapes. */
    private static final Pattern SERVER = Pattern.compile("//(?:(?<user>[^:]*?)(?::(?<password>.*?))?@)??(?<hosts>"
            + HOST + "(?:," + HOST + "){0,31})(?:/(?<database>[^?@/]*)/?)?(?:\\?(?<query>[\\w.-]+=.*)?)?");

    private static final Pattern PROJECT =
            Pattern.compile("//(?<project>(?:[a-z0-9.-]+:)?[a-z0-9-]+)(?:/(?<dataset>\\w*)/?)?(?:\\?(?<query>.*))?");

    /** An access token must not cross a network in the clear. */
    private static final Pattern ENDPOINT =
            Pattern.compile("(?:https://" + HOST + "|http://(?:127\\.0\\.0\\.1|localhost)(?::\\d{1,5})?)/?");

    private static final int LONGEST = 4096;

    private DatabaseUrls() {}

    /**
     * Reads a URL in its usual or its JDBC form.
     *
     * @param base the directory that a relative SQLite path starts from
     * @throws IllegalArgumentException with a sentence for the person who wrote the URL
     */
    public static DatabaseUrl parse(String text, Path base) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("a URL has at most " + LONGEST + " characters");
        }
        Matcher url = SCHEME.matcher(text.strip());
        return switch (url.matches() ? url.group(1).toLowerCase(Locale.ROOT) : "") {
            case "postgresql", "postgres" -> server(EngineKind.POSTGRESQL, 5432, url.group(2));
            case "mysql", "mariadb" -> server(EngineKind.MYSQL, 3306, url.group(2));
            case "sqlite", "sqlite3" -> file(url.group(2), base);
            case "bigquery" -> bigQuery(url.group(2));
            default ->
                throw new IllegalArgumentException(
                        "a URL starts with postgresql://, mysql://, mariadb://, bigquery:// or sqlite:, with or without jdbc:");
        };
    }

    public static DatabaseUrl sqlite(Path file) {
        return new DatabaseUrl(EngineKind.SQLITE, "", file.toString(), null, null, Map.of());
    }

    /** Whether two URLs lead to one database, through links and through other names for a host. */
    public static boolean sameDatabase(DatabaseUrl one, DatabaseUrl other) {
        if (one.engine() != other.engine()) {
            return false;
        }
        if (one.engine() == EngineKind.BIGQUERY) {
            return one.address().equals(other.address());
        }
        if (one.engine() != EngineKind.SQLITE) {
            return databaseName(one).equals(databaseName(other))
                    && !Collections.disjoint(endpoints(one), endpoints(other));
        }
        try {
            return Files.isSameFile(Path.of(one.database()), Path.of(other.database()));
        } catch (IOException oneIsMissing) {
            return false;
        }
    }

    private static DatabaseUrl file(String rest, Path base) {
        String[] parts = rest.replaceFirst("^(file:)?(//)?", "").split("\\?", 2);
        if (parts[0].isBlank() || parts[0].startsWith(":")) {
            throw new IllegalArgumentException("a SQLite URL names a file: sqlite:/path/file.db");
        }
        String path = Environment.path(base, decoded(parts[0])).toString();
        return new DatabaseUrl(
                EngineKind.SQLITE, "", path, null, null, Map.copyOf(options(parts.length > 1 ? parts[1] : null)));
    }

    private static DatabaseUrl bigQuery(String rest) {
        Matcher url = PROJECT.matcher(rest);
        if (!url.matches()) {
            throw new IllegalArgumentException(
                    "write the URL as bigquery://project/dataset, with the project's id in lower case");
        }
        Map<String, String> options = options(url.group("query"));
        if (!Set.of("location", "billingProject", "endpoint").containsAll(options.keySet())
                || options.containsValue("")) {
            throw new IllegalArgumentException(
                    "a BigQuery URL takes the options location, billingProject and endpoint, each with a value");
        }
        if (options.containsKey("endpoint")
                && !ENDPOINT.matcher(options.get("endpoint")).matches()) {
            throw new IllegalArgumentException("write the endpoint as https://host or https://host:port");
        }
        String dataset = url.group("dataset") == null ? "" : url.group("dataset");
        return new DatabaseUrl(EngineKind.BIGQUERY, url.group("project"), dataset, null, null, Map.copyOf(options));
    }

    private static DatabaseUrl server(EngineKind engine, int defaultPort, String rest) {
        Matcher url = SERVER.matcher(rest);
        if (!url.matches()) {
            throw new IllegalArgumentException(
                    "write the URL as scheme://user:password@host:port/database?option=value");
        }
        String address = Arrays.stream(url.group("hosts").split(","))
                .map(host -> host.matches(".*:\\d+") ? host : host + ":" + defaultPort)
                .collect(Collectors.joining(","));
        Map<String, String> options = options(url.group("query"));
        String user = credential(url.group("user"), options.remove("user"));
        String password = credential(url.group("password"), options.remove("password"));
        String database = url.group("database") == null ? "" : decoded(url.group("database"));
        return new DatabaseUrl(engine, address, database, user, password, Map.copyOf(options));
    }

    private static @Nullable String credential(@Nullable String beforeHost, @Nullable String option) {
        return (beforeHost == null || beforeHost.isEmpty()) ? option : decoded(beforeHost);
    }

    private static Map<String, String> options(@Nullable String query) {
        Map<String, String> options = new HashMap<>();
        for (String option : query == null ? new String[0] : query.split("&", -1)) {
            String[] parts = option.split("=", 2);
            if (!option.isEmpty()) {
                options.put(decoded(parts[0]), parts.length > 1 ? decoded(parts[1]) : "");
            }
        }
        return options;
    }

    /** A plus sign is itself: generated passwords are full of them. */
    private static String decoded(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw new IllegalArgumentException("the URL has a % that starts no escape: write it as %25");
        }
    }

    /** PostgreSQL opens the database named like the user when the URL names none. */
    private static String databaseName(DatabaseUrl url) {
        return (url.database().isEmpty() && url.user() != null) ? url.user() : url.database();
    }

    private static Set<String> endpoints(DatabaseUrl url) {
        Set<String> endpoints = new HashSet<>();
        for (String endpoint : url.address().toLowerCase(Locale.ROOT).split(",", -1)) {
            int colon = endpoint.lastIndexOf(':');
            try {
                for (InetAddress host : InetAddress.getAllByName(endpoint.substring(0, colon))) {
                    boolean local = host.isLoopbackAddress() || host.isAnyLocalAddress();
                    endpoints.add((local ? "localhost" : host.getHostAddress()) + endpoint.substring(colon));
                }
            } catch (UnknownHostException unresolved) {
                endpoints.add(endpoint);
            }
        }
        return endpoints;
    }
}
