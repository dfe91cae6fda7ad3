package dev.sluice.explore;

import dev.sluice.connection.Connections;
import dev.sluice.connection.OpenConnection;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Json;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The read tools, each answering in JSON. It has no state and takes no lock, so there is no pool to wait for. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Explorer {
    record ConnectionEntry(String id, String name, String engine, String level) {}

    @Inject
    private Connections connections;

    public String connections(Caller caller) {
        List<ConnectionEntry> entries = connections.list(caller).stream()
                .map(connection -> new ConnectionEntry(
                        connection.id(),
                        connection.name(),
                        connection.settings().url().engine().name().toLowerCase(Locale.ROOT),
                        connection.settings().level().label()))
                .toList();
        return Json.MAPPER.writeValueAsString(Map.of("connections", entries));
    }

    public List<String> connectionNames(Caller caller) {
        return connections.list(caller).stream().map(OpenConnection::name).toList();
    }

    /** The connection's own name, for one that the caller may use. */
    public String connectionName(Caller caller, String connection) {
        return connections.find(caller, connection).name();
    }

    public String schemas(Caller caller, String connection, Optional<String> cursor) {
        return schema(caller, connection).schemas(cursor);
    }

    public String tables(Caller caller, String connection, Optional<String> schema, Optional<String> cursor) {
        return schema(caller, connection).tables(schema, cursor);
    }

    public String describe(Caller caller, String connection, Optional<String> schema, String table) {
        return schema(caller, connection).describe(schema, table);
    }

    public String ddl(Caller caller, String connection, Optional<String> schema, String table) {
        return schema(caller, connection).ddl(schema, table);
    }

    public String outline(Caller caller, String connection, Optional<String> cursor) {
        return schema(caller, connection).outline(cursor);
    }

    public String searchSchema(Caller caller, String connection, String text, Optional<String> cursor) {
        return schema(caller, connection).search(text, cursor);
    }

    public String searchValues(Caller caller, String connection, Optional<String> schema, String text) {
        return new ValueSearch(connections.open(caller, connection), text, caller.name()).run(schema);
    }

    public String sample(
            Caller caller,
            String connection,
            Optional<String> schema,
            String table,
            Optional<String> where,
            int limit) {
        return reads(caller, connection).sample(schema, table, where, limit);
    }

    public String query(Caller caller, String connection, String sql) {
        return reads(caller, connection).query(sql);
    }

    public String plan(Caller caller, String connection, String sql) {
        return reads(caller, connection).plan(sql);
    }

    private Schema schema(Caller caller, String connection) {
        return new Schema(connections.open(caller, connection));
    }

    private Reads reads(Caller caller, String connection) {
        return new Reads(connections.open(caller, connection), connections.rowsReturned(), caller.name());
    }
}
