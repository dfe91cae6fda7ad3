package dev.sluice.audit;

import dev.sluice.store.Conditions;
import dev.sluice.store.Store;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Reads the audit trail for people. It pages by id, so the millionth entry is as near as the first. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class AuditSearch {
    private static final int STRETCH = 20_000;
    private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(120);

    /**
     * Some entries, newest first.
     *
     * @param next where to go on from; null if there is nothing older
     */
    public record Found(List<AuditTrail.Row> rows, @Nullable Long next) {}

    /** The calls that AI clients made on one day, in UTC. */
    public record Day(LocalDate date, long calls, long refusals) {}

    @Resource(lookup = Store.DATA_SOURCE)
    private DataSource store;

    /**
     * No index serves a search for text, and each index would slow every call. So this reads a stretch at a time, and
     * returns what it has when its time is up.
     */
    public Found find(AuditFilter filter, long before, int limit) {
        long start = System.nanoTime();
        Conditions period = new Conditions().and("at >= ?", filter.from()).and("at < ?", filter.until());
        long oldest = number("SELECT min(id) FROM audit" + period.where(), period);
        long next = Math.min(before, number("SELECT max(id) FROM audit" + period.where(), period) + 1);
        List<AuditTrail.Row> rows = new ArrayList<>();
        while (next > oldest && oldest > 0) {
            long floor = Math.max(oldest, next - STRETCH);
            rows.addAll(rows(conditions(filter).and("id >= ?", floor).and("id < ?", next), limit + 1 - rows.size()));
            if (rows.size() > limit) {
                return new Found(rows.subList(0, limit), rows.get(limit).id() + 1);
            }
            next = floor;
            if (next > oldest && System.nanoTime() - start > PATIENCE) {
                return new Found(rows, next);
            }
        }
        return new Found(rows, null);
    }

    /** A change's latest steps, oldest first. */
    public List<AuditTrail.Row> ofChange(String changeId) {
        List<AuditTrail.Row> rows = new ArrayList<>(rows(new Conditions().and("change_id = ?", changeId), 100));
        Collections.reverse(rows);
        return rows;
    }

    /** Every day from one to another, with quiet days too. */
    public List<Day> days(LocalDate first, LocalDate last) {
        Map<LocalDate, Day> days = new TreeMap<>();
        first.datesUntil(last.plusDays(1)).forEach(date -> days.put(date, new Day(date, 0, 0)));
        Conditions since = new Conditions().and("day >= ?", first.toEpochDay());
        since.select(
                        store,
                        "SELECT day, calls, refusals FROM audit_days" + since.where(),
                        row -> new Day(LocalDate.ofEpochDay(row.getLong(1)), row.getLong(2), row.getLong(3)))
                .forEach(day -> days.replace(day.date(), day));
        return List.copyOf(days.values());
    }

    private static Conditions conditions(AuditFilter filter) {
        return new Conditions()
                .and("at >= ?", filter.from())
                .and("at < ?", filter.until())
                .and("actor_kind = ?", filter.actorKind())
                .and("lower(connection_name) = lower(?)", filter.connection())
                .andIf(filter.failuresOnly(), "outcome NOT IN ('ok', 'pending', 'approved', 'applied')")
                .containing(
                        filter.text(),
                        "actor_name",
                        "action",
                        "connection_name",
                        "change_id",
                        "outcome",
                        "detail",
                        "message");
    }

    private List<AuditTrail.Row> rows(Conditions conditions, int limit) {
        return conditions.select(
                store,
                "SELECT id, " + AuditTrail.COLUMNS + " FROM audit" + conditions.where() + " ORDER BY id DESC LIMIT "
                        + limit,
                row -> new AuditTrail.Row(row.getLong("id"), AuditTrail.entry(row)));
    }

    private long number(String sql, Conditions conditions) {
        return conditions.select(store, sql, row -> row.getLong(1)).get(0);
    }
}
