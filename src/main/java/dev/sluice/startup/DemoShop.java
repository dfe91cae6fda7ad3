package dev.sluice.startup;

import dev.sluice.config.AiLevel;
import dev.sluice.config.ConfigurationException;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DataProduct;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import dev.sluice.store.OwnerOnly;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sqlite.SQLiteConfig;

/** A small SQLite shop of made-up data, so that a first start has something to ask about. */
final class DemoShop {
    private DemoShop() {}

    /** Makes the database, unless one is there already. */
    static ConnectionSettings create(Path home) {
        Path file = home.resolve("demo-shop.db");
        try {
            if (Files.size(OwnerOnly.file(file)) == 0) {
                fill(file);
            }
        } catch (IOException | SQLException failure) {
            throw new ConfigurationException("Cannot make the demo at " + file, failure);
        }
        List<HiddenRule> hidden = List.of(HiddenRule.parse("customers.ssn"));
        GuardSettings guard = new GuardSettings(hidden, true, true, List.of(), List.of(), List.of());
        DataProduct totals = new DataProduct(
                "main.order_totals",
                "Each order with its customer, status and total.",
                null,
                Map.of("total_cents", "The order's value at today's prices, in cents."));
        return new ConnectionSettings("shop", DatabaseUrls.sqlite(file), AiLevel.ASK, guard)
                .publishing(List.of(), List.of(totals));
    }

    private static void fill(Path file) throws IOException, SQLException {
        try (InputStream script = Objects.requireNonNull(DemoShop.class.getResourceAsStream("demo-shop.sql"));
                Connection shop = new SQLiteConfig().createConnection("jdbc:sqlite:" + file.toUri());
                Statement statement = shop.createStatement()) {
            statement.executeUpdate(new String(script.readAllBytes(), StandardCharsets.UTF_8));
        }
    }
}
