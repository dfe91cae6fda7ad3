package dev.sluice.product;

import dev.sluice.connection.Connections;
import dev.sluice.tool.Answer;
import dev.sluice.tool.Caller;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The data-product tools, over the connections that a caller may use. It has no state and takes no lock. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class DataProducts {
    @Inject
    private Connections connections;

    public Answer list(Caller caller) {
        return shelf(caller).list();
    }

    public Answer details(Caller caller, String name) {
        return shelf(caller).details(name);
    }

    public Answer read(Caller caller, String name, int limit, Optional<String> cluster) {
        return shelf(caller).read(name, limit, cluster);
    }

    public Answer query(Caller caller, String cluster, String sql) {
        return shelf(caller).query(cluster, sql, connections.rowsReturned());
    }

    /** The connection that a product's name or a cluster belongs to, for the audit trail. */
    public @Nullable String connectionOf(Caller caller, String name, String cluster) {
        return shelf(caller).connectionOf(name, cluster);
    }

    private Shelf shelf(Caller caller) {
        return new Shelf(connections.list(caller), caller.name());
    }
}
