package dev.sluice.audit;

import dev.sluice.store.Conditions;
import dev.sluice.store.Found;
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
import java.util.Optional;
import java.util.TreeMap;
import javax.sql.DataSource;

/** Reads the audit trail for people. It pages by id, so the millionth entry is as near as the first. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class AuditSearch {
    private static final int STRETCH = 20_000;

    /** The calls that AI clients made on one day, in UTC. */
    public record Day(LocalDate date, long calls, long refusals) {}

    @Resource(lookup = Store.DATA_SOURCE)
    private DataSource store;

    public Found<AuditTrail.Row> find(AuditFilter filter, long before, int limit) {
        Conditions period = new Conditions().and("at >= ?", filter.from()).and("at < ?", filter.until());
        long oldest = number("SELECT min(id) FROM audit" + period.where(), period);
        long newest = number("SELECT max(id) FROM audit" + period.where(), period);
        Found.Source<AuditTrail.Row> matches = new Found.Source<>() {
            @Override
            public Optional<Long> floorBelow(long place) {
                return Optional.of(place - STRETCH).filter(floor -> floor > oldest);
            }

            @Override
            public List<AuditTrail.Row> between(long floor, long ceiling, int most) {
                return rows(
                        conditions(filter)
                                .and("id >= ?", Math.max(floor, oldest))
                                .and("id < ?", ceiling),
                        most);
            }

            @Override
            public long placeOf(AuditTrail.Row row) {
                return row.id();
            }
        };
        return Found.scan(matches, Math.min(before, newest + 1), limit);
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
                // The sum keeps the planner on the ids, which give the order.
                .and("at + 0 >= ?", filter.from())
                .and("at + 0 < ?", filter.until())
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
