package dev.sluice.admin;

import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.connection.StoredConnection;
import java.util.Locale;
import java.util.stream.Collectors;

/** A connection as an admin sees it. Its settings hold the password, so a page shows {@link #address} and never the URL. */
public record ConnectionEntry(String id, boolean fromFile, ConnectionSettings settings) {
    static ConnectionEntry of(StoredConnection stored) {
        return new ConnectionEntry(stored.id(), stored.isFromFile(), stored.settings());
    }

    public String name() {
        return settings.name();
    }

    public String address() {
        return addressOf(settings.url());
    }

    /** Without the password, or the values of options, which can hold one. */
    public static String addressOf(DatabaseUrl url) {
        String scheme = url.engine().name().toLowerCase(Locale.ROOT) + ":";
        String server = url.address().isEmpty()
                ? ""
                : "//" + (url.user() == null ? "" : url.user() + "@") + url.address() + "/";
        String options =
                url.options().keySet().stream().sorted().map(key -> key + "=…").collect(Collectors.joining("&"));
        return scheme + server + url.database() + (options.isEmpty() ? "" : "?" + options);
    }
}
