package dev.sluice.console;

import dev.sluice.wordpress.Rehearsals;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

/** The sections of the console that the visitor may open. */
@Named
@RequestScoped
public class Menu {
    private static final Item WORDPRESS = new Item("WordPress", "/console/wordpress");
    private static final List<Item> ITEMS = List.of(
            new Item("Review", ConsoleFilter.HOME),
            new Item("Audit", "/console/audit"),
            WORDPRESS,
            new Item("Connections", "/console/admin/connections"),
            new Item("Clients", "/console/admin/clients"),
            new Item("Users", "/console/admin/users"));

    public record Item(String label, String path) {}

    @Inject
    private Visitor visitor;

    @Inject
    private Rehearsals rehearsals;

    public List<Item> getItems() {
        return ITEMS.stream()
                .filter(item -> visitor.mayOpen(item.path()))
                .filter(item -> !item.equals(WORDPRESS)
                        || (visitor.isApprover() && !rehearsals.connections().isEmpty()))
                .toList();
    }
}
