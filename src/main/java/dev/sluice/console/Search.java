package dev.sluice.console;

import dev.sluice.audit.AuditFilter;
import dev.sluice.change.ChangeFilter;
import dev.sluice.change.ChangeStatus;
import dev.sluice.connection.Connections;
import dev.sluice.guard.WriteKind;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a list's address asks for, and the addresses of its other pages. Filters are in the address so that it can be shared. */
@Named
@RequestScoped
public class Search {
    private static final List<String> FILTERS =
            List.of("q", "connection", "status", "kind", "who", "outcome", "from", "to");

    @Inject
    private HttpServletRequest request;

    @Inject
    private Connections connections;

    public String get(String name) {
        return Pages.cleaned(request.getParameter(name));
    }

    public boolean isFiltered() {
        return FILTERS.stream().anyMatch(name -> !get(name).isEmpty());
    }

    /** The filters, as a query string. */
    public String getQuery() {
        return FILTERS.stream()
                .filter(name -> !get(name).isEmpty())
                .map(name -> name + "=" + Pages.encoded(get(name)))
                .collect(Collectors.joining("&"));
    }

    public List<List<String>> getConnections() {
        return connections.all().stream()
                .map(connection -> List.of(connection.name(), connection.name()))
                .toList();
    }

    public @Nullable Instant from() {
        return Pages.day(get("from")).orElse(null);
    }

    /** The end of the last day asked for. */
    public @Nullable Instant until() {
        return Pages.day(get("to")).map(start -> start.plus(1, ChronoUnit.DAYS)).orElse(null);
    }

    /** Where the page begins. */
    public long before() {
        return get("before").matches("\\d{1,18}") ? Long.parseLong(get("before")) : Long.MAX_VALUE;
    }

    public ChangeFilter changeFilter(ChangeFilter.Shelf shelf) {
        return new ChangeFilter(
                shelf,
                get("q"),
                get("connection"),
                choice("status", ChangeStatus.values()),
                choice("kind", WriteKind.values()),
                from(),
                until());
    }

    private <E extends Enum<E>> @Nullable E choice(String name, E[] choices) {
        return Stream.of(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(get(name)))
                .findAny()
                .orElse(null);
    }

    public AuditFilter auditFilter() {
        return new AuditFilter(
                get("q"), get("who"), get("connection"), get("outcome").equals("failures"), from(), until());
    }
}
