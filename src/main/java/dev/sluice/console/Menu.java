package dev.sluice.console;

import dev.sluice.change.ChangeSearch;
import dev.sluice.wordpress.Rehearsals;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

/** How many changes wait, and the other sections of the console that the visitor may open. */
@Named
@RequestScoped
public class Menu {
    private static final Item WORDPRESS = new Item("WordPress", "/console/wordpress");
    private static final List<Item> ITEMS = List.of(
            new Item("History", "/console/history"),
            new Item("Backups", "/console/backups"),
            new Item("Audit", "/console/audit"),
            WORDPRESS,
            new Item("Connections", "/console/admin/connections"),
            new Item("Clients", "/console/admin/clients"),
            new Item("Users", "/console/admin/users"),
            new Item("Settings", "/console/admin/settings"));

    public record Item(String label, String path) {}

    @Inject
    private Visitor visitor;

    @Inject
    private Rehearsals rehearsals;

    @Inject
    private ChangeSearch changes;

    /** Empty when nothing waits. */
    public String getWaiting() {
        long count = changes.countWaiting();
        return count == 0 ? "" : String.valueOf(count);
    }

    public List<Item> getItems() {
        return ITEMS.stream()
                .filter(item -> visitor.mayOpen(item.path()))
                .filter(item -> !item.equals(WORDPRESS)
                        || (visitor.isApprover()
                                && !rehearsals.connections(visitor.getPerson()).isEmpty()))
                .toList();
    }
}
