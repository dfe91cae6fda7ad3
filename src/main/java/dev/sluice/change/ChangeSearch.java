package dev.sluice.change;

import dev.sluice.guard.WriteKind;
import dev.sluice.store.Conditions;
import dev.sluice.store.Found;
import dev.sluice.store.Store;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Lists changes for people, newest first. It uses JDBC, so that a list reads only the start of each statement. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class ChangeSearch {
    private static final int STRETCH = 10_000;

    @Resource(lookup = Store.DATA_SOURCE)
    private DataSource store;

    /** Pages by the millisecond in which a change was proposed. */
    public Found<ChangeLine> find(ChangeFilter filter, long before, int limit) {
        Instant until = filter.until();
        return Found.scan(
                new Matches(store, filter), until == null ? before : Math.min(before, until.toEpochMilli()), limit);
    }

    public long countWaiting() {
        return new Conditions()
                .select(store, "SELECT count(*) FROM changes WHERE status = 'PENDING'", row -> row.getLong(1))
                .get(0);
    }

    private record Matches(DataSource store, ChangeFilter filter) implements Found.Source<ChangeLine> {
        /** The queue is read whole through its index: however old, nothing that waits may be left for a later page. */
        @Override
        public Optional<Long> floorBelow(long place) {
            if (filter.shelf() == ChangeFilter.Shelf.WAITING) {
                return Optional.empty();
            }
            Conditions older = new Conditions().and("created_at < ?", place).and("created_at >= ?", filter.from());
            return older
                    .select(
                            store,
                            "SELECT created_at FROM changes" + older.where()
                                    + " ORDER BY created_at DESC LIMIT 1 OFFSET " + STRETCH,
                            row -> row.getLong(1))
                    .stream()
                    .findFirst();
        }

        @Override
        public List<ChangeLine> between(long floor, long ceiling, int limit) {
            Instant from = filter.from();
            Conditions conditions = new Conditions()
                    .andIf(
                            true,
                            switch (filter.shelf()) {
                                case WAITING -> "status = 'PENDING'";
                                case DECIDED -> "status <> 'PENDING'";
                                case BACKED_UP -> "backup_bytes > 0";
                            })
                    .and("created_at >= ?", from == null ? floor : Math.max(floor, from.toEpochMilli()))
                    .and("created_at < ?", ceiling)
                    .and("lower(connection_name) = lower(?)", filter.connection())
                    .and(
                            "status = ?",
                            filter.status() == null ? null : filter.status().name())
                    .and(
                            "kind = ?",
                            filter.kind() == null ? null : filter.kind().name())
                    .containing(
                            filter.text(),
                            "id",
                            "summary",
                            "checked_sql",
                            "client_name",
                            "client_reason",
                            "decided_by",
                            "rejection_reason");
            return conditions.select(
                    store, """
                    SELECT id, created_at, connection_name, client_name, client_reason, kind, summary,
                           substr(checked_sql, 1, 8000) || CASE WHEN substr(checked_sql, 8001, 1) = '' THEN '' ELSE '…' END AS start,
                           status, expires_at, decided_by, decided_at, rows_affected,
                           undone_by, backup_bytes, backup_until
                    FROM changes""" + conditions.where() + " ORDER BY created_at DESC LIMIT " + limit, Matches::line);
        }

        @Override
        public long placeOf(ChangeLine line) {
            return line.createdAt().toEpochMilli();
        }

        private static ChangeLine line(ResultSet row) throws SQLException {
            return new ChangeLine(
                    row.getString("id"),
                    Instant.ofEpochMilli(row.getLong("created_at")),
                    row.getString("connection_name"),
                    row.getString("client_name"),
                    row.getString("client_reason"),
                    WriteKind.valueOf(row.getString("kind")),
                    row.getString("summary"),
                    row.getString("start"),
                    ChangeStatus.valueOf(row.getString("status")),
                    Instant.ofEpochMilli(row.getLong("expires_at")),
                    row.getString("decided_by"),
                    time(row, "decided_at"),
                    row.getObject("rows_affected") == null ? null : row.getLong("rows_affected"),
                    row.getString("undone_by") != null,
                    row.getLong("backup_bytes"),
                    time(row, "backup_until"));
        }

        private static @Nullable Instant time(ResultSet row, String column) throws SQLException {
            return row.getObject(column) == null ? null : Instant.ofEpochMilli(row.getLong(column));
        }
    }
}
