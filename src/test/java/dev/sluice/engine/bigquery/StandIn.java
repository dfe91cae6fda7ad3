package dev.sluice.engine.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.config.AiLevel;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.GuardSettings;
import dev.sluice.config.HiddenRule;
import dev.sluice.engine.bigquery.Warehouse.Stored;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * BigQuery's REST API on loopback, for Google's real client. It checks each request, pages every list, and can fail on
 * demand. A request that breaks the API's rules fails the test when the stand-in is closed.
 */
public final class StandIn implements AutoCloseable {
    private static final String TOKEN = "stand-in-token";
    private static final String PRIVATE_KEY = privateKey();

    /** @param afterWork whether the request takes effect and only its reply is lost */
    private record Fault(String pattern, ApiError error, boolean afterWork) {}

    final Warehouse warehouse = new Warehouse();
    final StandInJobs jobs = new StandInJobs(warehouse);
    /** Each as its method and path. */
    final List<String> requests = new ArrayList<>();

    int pageSize = 2;

    private final List<Fault> faults = new ArrayList<>();
    private final List<Throwable> violations = new ArrayList<>();
    private final HttpServer server;

    public StandIn() {
        // Otherwise each reply waits out a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    /** With {@code shop} as the default dataset. */
    public String url() {
        return "bigquery://" + Warehouse.PROJECT + "/shop?endpoint=" + address();
    }

    /** A key made for this run, whose tokens come from the stand-in. */
    public String key() {
        return Json.MAPPER.writeValueAsString(Map.of(
                "type", "service_account",
                "client_id", "1",
                "client_email", "sluice@example.invalid",
                "private_key_id", "1",
                "private_key", PRIVATE_KEY,
                "token_uri", address() + "/token"));
    }

    public ConnectionSettings hiding(String... rules) {
        List<HiddenRule> hidden = Stream.of(rules).map(HiddenRule::parse).toList();
        return new ConnectionSettings(
                "test",
                DatabaseUrls.parse(url(), Path.of("")),
                AiLevel.ASK,
                new GuardSettings(hidden, true, true, List.of(), List.of(), List.of()),
                List.of(),
                List.of(),
                new BigQuerySettings(key(), false, BigQuerySettings.DEFAULT_COST_LIMIT));
    }

    /** Runs statements round Sluice. */
    public synchronized StandIn run(String... statements) {
        Stream.of(statements).forEach(sql -> new Evaluation(warehouse, "shop", false).run(sql));
        return this;
    }

    /** The rows of a query run round Sluice, each as JSON. */
    public synchronized List<String> rows(String sql) {
        return new Evaluation(warehouse, "shop", false)
                .run("SELECT TO_JSON_STRING(t) FROM (" + sql + ") AS t").rows.stream()
                        .map(row -> row.get(0).getStringValue())
                        .sorted()
                        .toList();
    }

    /** Sets what the stand-in's DDL cannot. */
    public synchronized StandIn edit(String name, Consumer<Table> change) {
        Stored table = warehouse.get(name);
        Table resource = table.resource().clone();
        change.accept(resource);
        warehouse.store(resource, table.columns(), table.rows());
        return this;
    }

    /** Every job but the dry runs. */
    public synchronized List<Job> jobsStarted() {
        return List.copyOf(jobs.started.values());
    }

    public synchronized void billPerTable(long bytes) {
        jobs.bytesPerTable = bytes;
    }

    /** Fails the next request whose method, path or body holds a pattern. */
    synchronized void failOnce(String pattern, int status, String reason, boolean afterWork) {
        faults.add(new Fault(pattern, new ApiError(status, reason, "Failed: " + reason), afterWork));
    }

    @Override
    public void close() {
        server.stop(0);
        assertThat(violations).isEmpty();
    }

    private String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        int status = 200;
        Object reply;
        try {
            reply = answer(exchange);
        } catch (ApiError error) {
            status = error.status;
            reply = error.asBody();
        } catch (AssertionError | RuntimeException violation) {
            violations.add(violation);
            status = 400;
            reply = new ApiError(400, "invalid", violation.toString()).asBody();
        }
        byte[] json = GsonFactory.getDefaultInstance().toByteArray(reply);
        exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
        exchange.sendResponseHeaders(status, json.length);
        exchange.getResponseBody().write(json);
        exchange.close();
    }

    private Object answer(HttpExchange exchange) throws IOException {
        boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
        InputStream input = zipped ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody();
        String body = new String(input.readAllBytes(), UTF_8);
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/token")) {
            assertThat(body).contains("assertion=");
            return Map.of("access_token", TOKEN, "expires_in", 3600, "token_type", "Bearer");
        }
        assertThat(exchange.getRequestHeaders().getFirst("Authorization")).isEqualTo("Bearer " + TOKEN);
        String project = "/bigquery/v2/projects/" + Warehouse.PROJECT + "/";
        assertThat(path).startsWith(project);
        String request = exchange.getRequestMethod() + " " + path.substring(project.length());
        requests.add(request);
        Fault fault = faults.stream()
                .filter(each -> (request + " " + body).contains(each.pattern()))
                .findFirst()
                .orElse(null);
        faults.remove(fault);
        Object reply = fault == null || fault.afterWork()
                ? route(path.substring(project.length()).split("/"), parameters(exchange), body)
                : null;
        if (fault != null) {
            throw fault.error();
        }
        return reply;
    }

    private Object route(String[] path, Map<String, String> query, String body) throws IOException {
        String shape = path[0] + (path.length > 2 ? "/" + path[2] : "") + "/" + path.length;
        String name = path.length > 3 ? path[1] + "." + path[3] : "";
        return switch (shape) {
            case "datasets/1" ->
                page(
                        "datasets",
                        "nextPageToken",
                        query,
                        warehouse
                                .all()
                                .map(table ->
                                        table.resource().getTableReference().getDatasetId())
                                .distinct()
                                .map(id -> Map.of(
                                        "datasetReference", Map.of("projectId", Warehouse.PROJECT, "datasetId", id))));
            case "datasets/2" -> Map.of("location", StandInJobs.LOCATION, "maxTimeTravelHours", "96");
            case "datasets/tables/3" ->
                page(
                        "tables",
                        "nextPageToken",
                        query,
                        warehouse
                                .all()
                                .filter(table -> table.name().startsWith(path[1] + "."))
                                .map(Stored::resource)
                                .map(table -> new Table()
                                        .setTableReference(table.getTableReference())
                                        .setType(table.getType())
                                        .setCreationTime(table.getCreationTime())));
            case "datasets/tables/4" -> warehouse.get(name).resource();
            case "datasets/tables/5" -> listRows(warehouse.get(name), query);
            case "datasets/routines/3" ->
                page(
                        "routines",
                        "nextPageToken",
                        query,
                        warehouse.routines.values().stream()
                                .filter(routine -> routine.getRoutineReference()
                                        .getDatasetId()
                                        .equals(path[1]))
                                .map(routine -> routine.clone().setDefinitionBody(null)));
            case "datasets/routines/4" -> warehouse.routines.get(name);
            case "jobs/1" -> jobs.insert(GsonFactory.getDefaultInstance().fromString(body, Job.class));
            case "jobs/2" -> jobs.look(path[1], query.get("location"));
            case "jobs/cancel/3" -> Map.of("job", jobs.cancel(path[1], query.get("location")));
            case "queries/2" -> results(jobs.look(path[1], query.get("location")), query);
            default -> throw new AssertionError("Unexpected request " + String.join("/", path));
        };
    }

    private Object listRows(Stored table, Map<String, String> query) {
        if (!List.of("TABLE", "SNAPSHOT").contains(table.resource().getType())) {
            throw new ApiError(
                    400,
                    "invalid",
                    "Cannot list a table of type " + table.resource().getType() + ".");
        }
        List<String> fields = List.of(query.get("selectedFields").split(","));
        return page(
                "rows",
                "pageToken",
                query,
                table.rows().stream().map(row -> Zeta.struct(table.names(), row, fields, inMicroseconds(query))));
    }

    private Object results(Job job, Map<String, String> query) {
        if (!job.getStatus().getState().equals("DONE")) {
            // The real service waits too, for up to timeoutMs.
            BigQueryApi.pause(Math.min(2, Long.parseLong(query.get("timeoutMs"))));
            return Map.of("jobComplete", false, "jobReference", job.getJobReference());
        }
        if (job.getStatus().getErrorResult() != null) {
            throw new ApiError(
                    400,
                    job.getStatus().getErrorResult().getReason(),
                    job.getStatus().getErrorResult().getMessage());
        }
        Evaluation result = jobs.result(job.getJobReference().getJobId());
        List<String> names =
                result.columns.stream().map(column -> column.getName()).toList();
        Map<String, Object> page = page(
                "rows",
                "pageToken",
                query,
                result.rows.stream().map(row -> Zeta.struct(names, row, List.of(), inMicroseconds(query))));
        page.put("jobComplete", true);
        page.put("schema", Warehouse.schema(result.columns));
        page.put(
                "totalBytesProcessed",
                job.getStatistics().getQuery().getTotalBytesProcessed().toString());
        return page;
    }

    /** An empty list is left out, as the API does. */
    private Map<String, Object> page(String field, String tokenField, Map<String, String> query, Stream<?> items) {
        List<?> all = items.toList();
        int from = Integer.parseInt(query.getOrDefault("pageToken", "0"));
        int to = Math.min(all.size(), from + Math.min(pageSize, Integer.parseInt(query.get("maxResults"))));
        Map<String, Object> page = new HashMap<>();
        if (to > from) {
            page.put(field, all.subList(from, to));
        }
        if (to < all.size()) {
            page.put(tokenField, "" + to);
        }
        return page;
    }

    private static boolean inMicroseconds(Map<String, String> query) {
        return "true".equals(query.get("formatOptions.useInt64Timestamp"));
    }

    private static Map<String, String> parameters(HttpExchange exchange) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : exchange.getRequestURI().getRawQuery().split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
        }
        return parameters;
    }

    private static String privateKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(1024);
            return "-----BEGIN PRIVATE KEY-----\n"
                    + Base64.getEncoder()
                            .encodeToString(
                                    generator.generateKeyPair().getPrivate().getEncoded())
                    + "\n-----END PRIVATE KEY-----\n";
        } catch (GeneralSecurityException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
