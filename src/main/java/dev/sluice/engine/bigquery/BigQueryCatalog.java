package dev.sluice.engine.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.DatasetList;
import com.google.api.services.bigquery.model.ListRoutinesResponse;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableList;
import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.catalog.Routine;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.guard.Wildcards;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog, from the metadata API, which is free where INFORMATION_SCHEMA is billed. A listing shows which tables
 * exist but not whether one has changed, and each table takes a request. So tables are remembered: a load fetches the new
 * ones and a share of the stalest, and each read confirms the few that it uses.
 */
final class BigQueryCatalog implements AutoCloseable {
    private static final int PARALLEL_REQUESTS = 16;
    private static final int RENEWED_PER_LOAD = 100;
    private static final long FRESH_ENOUGH = TimeUnit.SECONDS.toNanos(30);
    private static final long PAGE = 1000;

    private record Known(Relation relation, long created, long fetchedAt) {}

    /** A routine in one version. */
    private record Version(String schema, String name, long modified) {}

    /** @param tables with the time at which each was made */
    private record Listing(List<String> schemas, Map<RelationName, Long> tables, List<Version> routines) {}

    private final BigQueryApi api;
    private final BigQueryDialect dialect;
    private final DatabaseUrl url;
    private final List<String> configured;
    private final Map<RelationName, Known> tables = new ConcurrentHashMap<>();
    private final Map<Version, Routine> routines = new ConcurrentHashMap<>();
    private final AtomicLong changesSeen = new AtomicLong();
    private final ThreadPoolExecutor requests = new ThreadPoolExecutor(
            PARALLEL_REQUESTS, PARALLEL_REQUESTS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), work -> {
                Thread thread = new Thread(work, "sluice-bigquery-catalog");
                thread.setDaemon(true);
                return thread;
            });
    private volatile @Nullable Listing listed;

    /** @param configured the schemas to load, whatever their letter case; when empty, all of the project's */
    BigQueryCatalog(BigQueryApi api, BigQueryDialect dialect, DatabaseUrl url, List<String> configured) {
        this.api = api;
        this.dialect = dialect;
        this.url = url;
        this.configured = configured;
        requests.allowCoreThreadTimeOut(true);
    }

    String fingerprint() {
        Listing listing = list();
        listed = listing;
        return changesSeen.get() + " " + listing;
    }

    /** Builds on the listing of the fingerprint that was just taken. */
    Catalog load() {
        Listing listing = Optional.ofNullable(listed).orElseGet(this::list);
        tables.entrySet()
                .removeIf(table -> listing.tables().getOrDefault(table.getKey(), -1L)
                        != table.getValue().created());
        routines.keySet().retainAll(new HashSet<>(listing.routines()));
        long now = System.nanoTime();
        Stream<RelationName> stalest = tables.values().stream()
                .filter(known -> now - known.fetchedAt() > FRESH_ENOUGH)
                .sorted(Comparator.comparingLong(Known::fetchedAt))
                .limit(RENEWED_PER_LOAD)
                .map(known -> known.relation().name());
        Stream<RelationName> unknown = listing.tables().keySet().stream().filter(name -> !tables.containsKey(name));
        inParallel(Stream.concat(unknown, stalest).toList(), this::fetch);
        return new Catalog(
                new Catalog.Naming(
                        listing.schemas(),
                        url.database().isEmpty() ? List.of() : List.of(url.database()),
                        Set.of("information_schema"),
                        Set.of(),
                        false),
                listing.tables().keySet().stream()
                        .flatMap(name -> Stream.ofNullable(tables.get(name)))
                        .map(Known::relation)
                        .toList(),
                inParallel(
                        listing.routines(),
                        version -> Optional.ofNullable(routines.get(version)).orElseGet(() -> fetchRoutine(version))),
                List.of(),
                listing.tables());
    }

    boolean areCurrent(List<Relation> relations) {
        boolean current = inParallel(relations, this::isCurrent).stream().allMatch(same -> same);
        if (!current) {
            changesSeen.incrementAndGet();
        }
        return current;
    }

    /** Makes the next check of the fingerprint fetch them again. */
    void forget(Collection<RelationName> names) {
        names.forEach(tables::remove);
        changesSeen.incrementAndGet();
    }

    /** The table as it is now. */
    Optional<Table> fetch(RelationName name) {
        Optional<Table> table = api.find(client -> client.tables()
                .get(dialect.projectOf(name.schema()), BigQueryDialect.datasetOf(name.schema()), name.name()));
        if (table.isPresent()) {
            long created = requireNonNullElse(table.get().getCreationTime(), 0L);
            tables.put(name, new Known(Definitions.relation(table.get(), dialect), created, System.nanoTime()));
        } else {
            tables.remove(name);
        }
        return table;
    }

    @Override
    public void close() {
        requests.shutdown();
    }

    private boolean isCurrent(Relation relation) {
        if (!Wildcards.isWildcard(relation.name())) {
            return fetch(relation.name())
                    .map(table -> Definitions.relation(table, dialect))
                    .filter(now -> Definitions.sameShape(now, relation))
                    .isPresent();
        }
        Map<RelationName, Long> members = listTables(relation.name().schema(), true);
        members.keySet().removeIf(name -> !Wildcards.covers(relation.name(), name));
        Optional<Table> newest =
                members.entrySet().stream().max(Map.Entry.comparingByValue()).flatMap(member -> fetch(member.getKey()));
        return members.keySet().equals(Set.copyOf(relation.parents()))
                && newest.filter(table ->
                                Definitions.relation(table, dialect).columns().equals(relation.columns()))
                        .isPresent();
    }

    private Listing list() {
        List<String> schemas = new ArrayList<>();
        String page = null;
        do {
            String token = page;
            DatasetList datasets = api.call(client ->
                    client.datasets().list(url.address()).setMaxResults(PAGE).setPageToken(token));
            Stream.ofNullable(datasets.getDatasets())
                    .flatMap(List::stream)
                    .forEach(
                            dataset -> schemas.add(dataset.getDatasetReference().getDatasetId()));
            page = datasets.getNextPageToken();
        } while (page != null && !page.isEmpty());
        configured.stream()
                .filter(schema -> !dialect.projectOf(schema).equals(url.address()) && !schema.contains("*"))
                .distinct()
                .forEach(schemas::add);
        List<String> loaded = schemas.stream()
                .filter(schema -> configured.isEmpty() || configured.stream().anyMatch(schema::equalsIgnoreCase))
                .toList();
        Map<RelationName, Long> created = new LinkedHashMap<>();
        inParallel(loaded, schema -> listTables(schema, false)).forEach(created::putAll);
        return new Listing(
                schemas,
                created,
                inParallel(loaded, this::listRoutines).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    private Map<RelationName, Long> listTables(String schema, boolean withoutViews) {
        Map<RelationName, Long> created = new LinkedHashMap<>();
        String page = null;
        do {
            String token = page;
            TableList list = api.find(client -> client.tables()
                            .list(dialect.projectOf(schema), BigQueryDialect.datasetOf(schema))
                            .setMaxResults(PAGE)
                            .setPageToken(token))
                    .orElseGet(TableList::new);
            Stream.ofNullable(list.getTables())
                    .flatMap(List::stream)
                    .filter(table -> !(withoutViews && table.getType().endsWith("VIEW")))
                    .forEach(table -> created.put(
                            dialect.nameOf(table.getTableReference()),
                            requireNonNullElse(table.getCreationTime(), 0L)));
            page = list.getNextPageToken();
        } while (page != null && !page.isEmpty());
        return created;
    }

    private List<Version> listRoutines(String schema) {
        List<Version> versions = new ArrayList<>();
        String page = null;
        do {
            String token = page;
            ListRoutinesResponse list = api.find(client -> client.routines()
                            .list(dialect.projectOf(schema), BigQueryDialect.datasetOf(schema))
                            .setMaxResults(PAGE)
                            .setPageToken(token))
                    .orElseGet(ListRoutinesResponse::new);
            Stream.ofNullable(list.getRoutines())
                    .flatMap(List::stream)
                    .forEach(routine -> versions.add(new Version(
                            schema,
                            routine.getRoutineReference().getRoutineId(),
                            requireNonNullElse(routine.getLastModifiedTime(), 0L))));
            page = list.getNextPageToken();
        } while (page != null && !page.isEmpty());
        return versions;
    }

    private Routine fetchRoutine(Version version) {
        String schema = version.schema();
        Routine routine = Definitions.routine(
                schema,
                version.name(),
                api.find(client -> client.routines()
                        .get(dialect.projectOf(schema), BigQueryDialect.datasetOf(schema), version.name())));
        routines.put(version, routine);
        return routine;
    }

    private <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
        if (items.size() == 1) {
            return List.of(work.apply(items.get(0)));
        }
        List<CompletableFuture<R>> results = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), requests))
                .collect(Collectors.toList());
        try {
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException failed) {
            results.forEach(result -> result.cancel(false));
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }
}
