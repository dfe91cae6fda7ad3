package dev.sluice.store;

import jakarta.persistence.Column;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.criteria.CriteriaQuery;
import java.util.List;

/** A connection, client or user: something with a name, which the YAML file may own. */
@MappedSuperclass
public abstract class NamedEntry {
    @Id
    private String id;

    private String name;

    @Column(name = "from_file")
    private boolean fromFile;

    protected NamedEntry() {}

    protected NamedEntry(String name, boolean fromFile) {
        this.id = Ids.next();
        this.name = name;
        this.fromFile = fromFile;
    }

    /** Every entry of one kind, by name. */
    public static <E extends NamedEntry> List<E> all(EntityManager store, Class<E> kind) {
        CriteriaQuery<E> query = store.getCriteriaBuilder().createQuery(kind);
        query.orderBy(store.getCriteriaBuilder().asc(query.from(kind).get("name")));
        return store.createQuery(query).getResultList();
    }

    public String id() {
        return id;
    }

    public String name() {
        return name;
    }

    /** Whether the file declares it, so that only the file may change it. */
    public boolean isFromFile() {
        return fromFile;
    }
}
