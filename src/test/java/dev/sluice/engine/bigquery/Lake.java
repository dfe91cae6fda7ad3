package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.SnapshotDefinition;
import com.google.api.services.bigquery.model.TableConstraints;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.guard.ReadCheck;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.List;

/** A stand-in with hidden columns and fields in every kind of place. Each hidden value holds the given secret. */
public final class Lake {
    private static final List<String> HIDDEN =
            List.of("users.ssn", "shop.users.home.zip", "users.cards.pan", "events_2024.ip");

    private Lake() {}

    public static StandIn holding(String secret) {
        StandIn lake = new StandIn()
                .run(
                        """
                        CREATE TABLE shop.users AS SELECT id, name, CONCAT('%1$s', name) AS ssn, 'team' AS users,
                          IF(id = 3, NULL, STRUCT('Oslo' AS city, '%1$s' AS zip, STRUCT(1 AS floor, '%1$s' AS api_key) AS door)) AS home,
                          [STRUCT('visa' AS kind, '%1$s' AS pan), STRUCT('amex', '%1$s')] AS cards, ['a', 'b'] AS tags
                        FROM UNNEST([STRUCT(1 AS id, 'Ann' AS name), (2, 'Bo'), (3, 'Cy')])""".formatted(secret),
                        "CREATE TABLE shop.orders AS SELECT * FROM UNNEST([STRUCT(10 AS id, 1 AS user_id, 5 AS total), (11, 2, 7)])",
                        "CREATE TABLE shop.events_2024 AS SELECT 1 AS id, '" + secret + "' AS ip",
                        "CREATE TABLE shop.events_2025 AS SELECT 2 AS id, 'open' AS ip, 'x' AS page",
                        "CREATE TABLE backups.old_users AS SELECT * FROM shop.users",
                        "CREATE VIEW shop.names AS SELECT u.name, u.home.city FROM `my-project.shop.users` u, u.tags t WHERE t = 'a'");
        for (String table : List.of("shop.users", "shop.orders")) {
            lake.edit(
                    table,
                    resource -> resource.setTableConstraints(new TableConstraints()
                            .setPrimaryKey(
                                    new TableConstraints.PrimaryKey().setColumns(new ArrayList<>(List.of("id"))))));
        }
        return lake.edit(
                "backups.old_users",
                table -> table.setType("SNAPSHOT")
                        .setSnapshotDefinition(
                                new SnapshotDefinition().setBaseTableReference(Warehouse.reference("shop.users"))));
    }

    public static ConnectionSettings guarded(StandIn lake) {
        return lake.hiding(HIDDEN.toArray(String[]::new));
    }

    /** The rows of a read, or else the failure's code and message. */
    static String read(Database database, String sql) {
        try {
            return database.read(visibility -> new ReadCheck(visibility).check(sql), Caps.of(200))
                    .rowsJson();
        } catch (ToolFailure failure) {
            return failure.code() + ": " + failure.getMessage();
        }
    }
}
