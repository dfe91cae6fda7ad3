package dev.sluice.audit;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.store.Store;
import jakarta.annotation.Resource;
import jakarta.ejb.EJBException;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/** The audit table. It uses JDBC: there is a row for every read, and JPA cannot batch rows whose id is generated. */
@Stateless
public class AuditTrail {
    static final String COLUMNS =
            "at, actor_kind, actor_name, action, connection_name, change_id, outcome, detail, message";

    @Resource(lookup = Store.DATA_SOURCE)
    private DataSource store;

    /** An entry with its place in the trail. */
    public record Row(long id, @JsonUnwrapped AuditEntry entry) {}

    /** Joins the caller's transaction if there is one, so that the entries commit with what they tell of. */
    public void append(List<AuditEntry> entries) {
        try (Connection connection = store.getConnection();
                PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO audit (" + COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
            for (AuditEntry entry : entries) {
                insert.setLong(1, entry.at().toEpochMilli());
                insert.setString(2, entry.actor().kind());
                insert.setString(3, entry.actor().name());
                insert.setString(4, entry.action());
                insert.setString(5, entry.connection());
                insert.setString(6, entry.changeId());
                insert.setString(7, entry.outcome());
                insert.setString(8, entry.detail());
                insert.setString(9, entry.message());
                insert.addBatch();
            }
            insert.executeBatch();
            count(connection, entries);
        } catch (SQLException failure) {
            throw new EJBException(failure);
        }
    }

    /** Up to {@code limit} rows with an id below {@code before}, newest first. */
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public List<Row> page(long before, int limit) {
        try (Connection connection = store.getConnection();
                PreparedStatement select = connection.prepareStatement(
                        "SELECT id, " + COLUMNS + " FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?")) {
            select.setLong(1, before);
            select.setInt(2, limit);
            List<Row> page = new ArrayList<>();
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    page.add(new Row(rows.getLong("id"), entry(rows)));
                }
            }
            return page;
        } catch (SQLException failure) {
            throw new EJBException(failure);
        }
    }

    static AuditEntry entry(ResultSet row) throws SQLException {
        return new AuditEntry(
                Instant.ofEpochMilli(row.getLong("at")),
                new Actor(row.getString("actor_kind"), row.getString("actor_name")),
                row.getString("action"),
                row.getString("connection_name"),
                row.getString("change_id"),
                row.getString("outcome"),
                row.getString("detail"),
                row.getString("message"));
    }

    /** Keeps the chart's totals, which would otherwise take a scan of the month's entries. */
    private static void count(Connection connection, List<AuditEntry> entries) throws SQLException {
        Map<Long, List<AuditEntry>> callsByDay = entries.stream()
                .filter(entry -> entry.actor().kind().equals("client") && entry.changeId() == null)
                .collect(Collectors.groupingBy(
                        entry -> entry.at().getEpochSecond() / 86_400, TreeMap::new, Collectors.toList()));
        for (Map.Entry<Long, List<AuditEntry>> day : callsByDay.entrySet()) {
            try (PreparedStatement add = connection.prepareStatement("""
                    INSERT INTO audit_days VALUES (?, ?, ?) ON CONFLICT (day)
                    DO UPDATE SET calls = audit_days.calls + excluded.calls, refusals = audit_days.refusals + excluded.refusals""")) {
                add.setLong(1, day.getKey());
                add.setLong(2, day.getValue().size());
                add.setLong(
                        3,
                        day.getValue().stream()
                                .filter(entry -> entry.outcome().equals("refused"))
                                .count());
                add.executeUpdate();
            }
        }
    }
}
