package dev.sluice.store;

import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Whether the store answers. */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class StoreHealth {
    private static final int TIMEOUT_SECONDS = 2;

    @Resource(lookup = Store.DATA_SOURCE)
    private DataSource store;

    public boolean isUp() {
        try (Connection connection = store.getConnection()) {
            return connection.isValid(TIMEOUT_SECONDS);
        } catch (SQLException down) {
            return false;
        }
    }
}
