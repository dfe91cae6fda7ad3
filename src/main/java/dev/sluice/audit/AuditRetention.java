package dev.sluice.audit;

import dev.sluice.store.Store;
import jakarta.annotation.Resource;
import jakarta.ejb.EJBException;
import jakarta.ejb.Stateless;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import javax.sql.DataSource;

/** Removes the entries that are older than the settings keep them. */
@Stateless
public class AuditRetention {
    /** Few enough that the embedded store's one write lock is held only for a moment. */
    private static final int BATCH = 10_000;

    @Resource(lookup = Store.DATA_SOURCE)
    private DataSource store;

    /** Removes one batch of the oldest. It is called every second. */
    public void removeBefore(Instant time) {
        try (Connection connection = store.getConnection();
                PreparedStatement delete = connection.prepareStatement(
                        "DELETE FROM audit WHERE id IN (SELECT id FROM audit WHERE at < ? ORDER BY at LIMIT " + BATCH
                                + ")")) {
            delete.setLong(1, time.toEpochMilli());
            delete.executeUpdate();
        } catch (SQLException failure) {
            throw new EJBException(failure);
        }
    }
}
