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
import javax.sql.DataSource;

/** The audit table. It uses JDBC: there is a row for every read, and JPA cannot batch rows whose id is generated. */
@Stateless
public class AuditTrail {
    private static final String COLUMNS =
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

    private static AuditEntry entry(ResultSet row) throws SQLException {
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
}
