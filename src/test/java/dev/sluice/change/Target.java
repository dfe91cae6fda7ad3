package dev.sluice.change;

import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.EngineKind;
import dev.sluice.connection.Database;
import dev.sluice.engine.Caps;
import dev.sluice.guard.ReadCheck;
import dev.sluice.testing.TestDatabase;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A test's own database, seen through Sluice and round it. */
final class Target implements AutoCloseable {
    final TestDatabase raw;
    final Database database;
    private final Path backups;

    Target(TestDatabase raw, Path backups, String... hidden) {
        this(raw, backups, raw.hiding(hidden));
    }

    Target(TestDatabase raw, Path backups, ConnectionSettings settings) {
        this.raw = raw;
        this.backups = backups;
        this.database = new Database(settings);
    }

    /** Items of every common type, with parts and notes that refer to them, indexes, a trigger and a sequence. */
    static Target rich(EngineKind engine, Path backups, String... hidden) {
        try (InputStream script =
                Target.class.getResourceAsStream("/change/" + engine.name().toLowerCase(Locale.ROOT) + ".sql")) {
            return new Target(
                    TestDatabase.create(engine).run(new String(script.readAllBytes(), StandardCharsets.UTF_8)),
                    backups,
                    hidden);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Parents 1 and 2, and a child of each that goes with it. */
    static Target family(EngineKind engine, Path backups) {
        return new Target(TestDatabase.create(engine).run("""
                CREATE TABLE pa (id int PRIMARY KEY, v decimal(5,1));
                CREATE TABLE ch (id int PRIMARY KEY, p int, FOREIGN KEY (p) REFERENCES pa (id) ON DELETE CASCADE);
                INSERT INTO pa VALUES (1, 1.5), (2, 2.5);
                INSERT INTO ch VALUES (1, 1), (2, 2);"""), backups);
    }

    Staged sql(String sql) {
        return Staged.sql(database, backups, sql);
    }

    Staged tool(String tool, String table, String arguments) {
        return Staged.tool(database, backups, tool, table, arguments);
    }

    JsonNode read(String sql) {
        return Json.MAPPER.readTree(database.read(visibility -> new ReadCheck(visibility).check(sql), Caps.of(200))
                .json());
    }

    /** Adds rows with the ids from 100 on. */
    void fill(String table, String columns, String values, int count) {
        raw.run(IntStream.range(100, 100 + count)
                .mapToObj(id -> "(" + values.replace("#", String.valueOf(id)) + ")")
                .collect(Collectors.joining(",", "INSERT INTO " + table + " (" + columns + ") VALUES ", "")));
    }

    /** Every definition and row, by the engine's own account of them and with no help from Sluice. */
    List<String> contents() {
        List<String> lines = new ArrayList<>();
        switch (raw.engine()) {
            case POSTGRESQL -> {
                lines.addAll(raw.rows("""
                        SELECT concat_ws(' ', relname, relkind, relacl, relowner, relrowsecurity, reloptions, obj_description(oid), pg_get_viewdef(oid))
                            FROM pg_class WHERE relnamespace = 'public'::regnamespace
                        UNION ALL SELECT concat_ws(' ', table_name, column_name, row_number() OVER (PARTITION BY table_name ORDER BY ordinal_position), udt_name, column_default,
                            is_nullable, character_maximum_length, numeric_scale, collation_name, identity_generation, generation_expression)
                            FROM information_schema.columns WHERE table_schema = 'public'
                        UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
                        UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
                        UNION ALL SELECT pg_get_triggerdef(oid) || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal
                        UNION ALL SELECT s::text FROM pg_sequences s"""));
                for (String table : raw.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
                    lines.addAll(raw.rows("SELECT '" + table + "', t::text FROM ONLY " + table + " t"));
                }
            }
            case MYSQL -> {
                lines.addAll(raw.rows("""
                        SELECT trigger_name, action_statement, sql_mode, action_order FROM information_schema.triggers
                        WHERE trigger_schema = database()"""));
                lines.addAll(
                        raw.rows(
                                "SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = database()"));
                for (String table : raw.rows(
                        "SELECT table_name FROM information_schema.tables WHERE table_schema = database() AND engine IS NOT NULL")) {
                    raw.rows("SHOW CREATE TABLE " + table)
                            .forEach(ddl -> lines.add(ddl.replaceAll(" CHARACTER SET utf8mb4(?= COLLATE)", "")));
                    String columns = String.join(",", raw.rows("""
                            SELECT concat('HEX(CAST(', column_name, IF(data_type = 'float', ' + 0e0', ''), ' AS BINARY))') FROM information_schema.columns
                            WHERE table_schema = database() AND table_name = '%s' ORDER BY ordinal_position""".formatted(table)));
                    lines.addAll(raw.rows("SELECT '" + table + "', " + columns + " FROM " + table));
                }
            }
            default -> {
                lines.addAll(raw.rows("SELECT type, name, sql FROM sqlite_schema"));
                for (String table : raw.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
                    String columns = String.join(
                            ",",
                            raw.rows(
                                    "SELECT format('typeof(%s), hex(%s), quote(%s)', name, name, name) FROM pragma_table_xinfo('"
                                            + table + "')"));
                    lines.addAll(raw.rows("SELECT '" + table + "', " + columns + " FROM " + table));
                }
            }
        }
        Collections.sort(lines);
        return lines;
    }

    @Override
    public void close() {
        database.close();
    }
}
