package dev.sluice.engine.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.GetQueryResultsResponse;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobReference;
import com.google.api.services.bigquery.model.TableDataList;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableRow;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.catalog.RelationName;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.ByteSize;
import dev.sluice.engine.Caps;
import dev.sluice.engine.RowWriter;
import dev.sluice.engine.Rows;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.Shield;
import dev.sluice.tool.ToolFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One read: a free listing where that will do, and otherwise a dry run and then a job. */
final class BigQueryReader {
    private static final List<Column> PLAN = Stream.of(
                    "statement_type STRING",
                    "bytes_processed INT64",
                    "size STRING",
                    "accuracy STRING",
                    "cost_limit_bytes INT64",
                    "over_limit BOOL")
            .map(column -> column.split(" ", 2))
            .map(column -> new Column(column[0], column[1], false, null, null, false, null))
            .toList();

    private record Page(
            @Nullable List<TableRow> rows, @Nullable String next) {}

    private final BigQueryApi api;
    private final Jobs jobs;
    private final BigQueryDialect dialect;
    private final CheckedRead read;
    private final Caps caps;
    private final long costLimit;
    private final Duration timeLimit;
    private final long deadline;

    BigQueryReader(BigQueryEngine engine, CheckedRead read, Caps caps) {
        this.api = engine.api();
        this.jobs = engine.jobs();
        this.dialect = engine.dialect();
        this.read = read;
        this.caps = caps;
        this.costLimit = engine.costLimit();
        this.timeLimit = requireNonNullElse(caps.timeLimit(), engine.timeLimit());
        this.deadline = System.nanoTime() + timeLimit.toNanos();
    }

    Rows run() {
        Optional<Shield> listable = read.sampled().filter(BigQueryReader::canBeListed);
        if (listable.isPresent()) {
            return list(listable.get());
        }
        boolean plansWrite = read.shape() == CheckedRead.Shape.PLAN_OF_WRITE;
        JobConfiguration job = jobs.query(
                read.sql(), plansWrite || read.sql().toUpperCase(Locale.ROOT).contains("INFORMATION_SCHEMA"));
        Estimate estimate = jobs.dryRun(job);
        if (!plansWrite && !estimate.statementType().equals("SELECT")) {
            throw ToolFailure.refused(
                    "BigQuery does not take the statement for a SELECT. Use execute_sql for a change.");
        }
        requireAccountedFor(estimate);
        return read.shape() == CheckedRead.Shape.QUERY ? query(job, estimate) : plan(estimate);
    }

    /** A listing takes no filter, and comes in the order in which the rows are stored. */
    private static boolean canBeListed(Shield shield) {
        return shield.relation().kind() == Relation.Kind.TABLE
                && !shield.visibleColumns().isEmpty()
                && shield.secretRows() == null
                && !shield.isArrangedByHidden();
    }

    /** A second opinion on the guard, from the engine's own name resolution. */
    private void requireAccountedFor(Estimate estimate) {
        boolean tables = estimate.tables().stream().map(dialect::nameOf).allMatch(read::accountsFor);
        boolean routines = estimate.routines().stream()
                .allMatch(routine -> read.mayCall(
                        dialect.schemaIn(routine.getProjectId(), routine.getDatasetId()), routine.getRoutineId()));
        if (!tables || !routines) {
            throw ToolFailure.refused("BigQuery would use a table or a function that Sluice did not find in the"
                    + " statement. Name each table as dataset.table, in a plain FROM or JOIN.");
        }
    }

    private Rows plan(Estimate estimate) {
        List<Map<String, Object>> values = Stream.<Object>of(
                        estimate.statementType(),
                        estimate.bytes(),
                        ByteSize.format(estimate.bytes()),
                        estimate.accuracy(),
                        costLimit,
                        estimate.billed() > costLimit)
                .map(value -> Map.of("v", value))
                .toList();
        return write(PLAN, List.<Map<String, ?>>of(Map.of("f", values)).iterator());
    }

    private Rows list(Shield shield) {
        RelationName name = shield.relation().name();
        TableReference table = dialect.referenceTo(name);
        List<Column> columns = shield.visibleColumns();
        // By name even when nothing is hidden, so that a column added a moment ago cannot come along.
        String fields = String.join(",", selected("", columns, shield));
        Function<@Nullable String, Page> pages = token -> {
            TableDataList list = api.call(client -> {
                var request = client.tabledata()
                        .list(table.getProjectId(), table.getDatasetId(), table.getTableId())
                        .setSelectedFields(fields)
                        .setMaxResults(caps.rows() + 1L)
                        .setPageToken(token);
                return hasPicoseconds(columns)
                        ? request.setFormatOptionsTimestampOutputFormat("ISO8601_STRING")
                        : request.setFormatOptionsUseInt64Timestamp(true);
            });
            return new Page(list.getRows(), list.getPageToken());
        };
        return write(columns, rowsOf(pages.apply(null), pages));
    }

    private static List<String> selected(String prefix, List<Column> columns, Shield shield) {
        List<String> paths = new ArrayList<>();
        for (Column column : columns) {
            String path = prefix + column.name();
            paths.addAll(shield.hidesInside(path) ? selected(path + ".", column.fields(), shield) : List.of(path));
        }
        return paths;
    }

    private Rows query(JobConfiguration job, Estimate estimate) {
        long allowed = costLimit - caps.spending().bytes();
        if (estimate.billed() > allowed || allowed < BigQuerySettings.SMALLEST_BILL) {
            caps.spending().deny();
            estimate.requireWithin(allowed);
            throw ToolFailure.refused("This call has used up the connection's cost limit.");
        }
        job.setJobTimeoutMs(Math.max(1, millisLeft())).getQuery().setMaximumBytesBilled(allowed);
        JobReference reference = jobs.reference("sluice_read_" + UUID.randomUUID(), estimate.location());
        boolean picoseconds = hasPicoseconds(Definitions.columns(estimate.columns()));
        // A job that is stopped can be billed too.
        caps.spending().add(estimate.billed());
        GetQueryResultsResponse first = finished(reference, job, picoseconds);
        caps.spending().add(Math.max(0, requireNonNullElse(first.getTotalBytesProcessed(), 0L) - estimate.billed()));
        return write(
                Definitions.columns(first.getSchema().getFields()),
                rowsOf(new Page(first.getRows(), first.getPageToken()), token -> {
                    GetQueryResultsResponse next = results(reference, token, picoseconds);
                    return new Page(next.getRows(), next.getPageToken());
                }));
    }

    /** Whatever ends the wait early also stops the job, since {@code jobTimeoutMs} is only a wish. */
    private GetQueryResultsResponse finished(JobReference reference, JobConfiguration job, boolean picoseconds) {
        boolean ended = false;
        try {
            Jobs.requireSuccess(jobs.start(reference, job, caps.client()));
            do {
                GetQueryResultsResponse results = results(reference, null, picoseconds);
                if (Boolean.TRUE.equals(results.getJobComplete())) {
                    ended = true;
                    return results;
                }
            } while (millisLeft() > 0);
            throw timeout();
        } catch (Rejection rejection) {
            // The job's own result tells a failure on a value, whose words may need withholding, from a refused
            // request.
            var found = jobs.find(reference);
            ended = found.map(Jobs::isDone).orElse(true);
            found.ifPresent(Jobs::requireSuccess);
            throw rejection;
        } finally {
            if (!ended) {
                jobs.cancel(reference);
            }
        }
    }

    private GetQueryResultsResponse results(JobReference job, @Nullable String token, boolean picoseconds) {
        return api.call(client -> {
            var request = client.jobs()
                    .getQueryResults(job.getProjectId(), job.getJobId())
                    .setLocation(job.getLocation())
                    .setTimeoutMs(Math.max(0, Math.min(millisLeft(), BigQueryApi.LONGEST_POLL.toMillis())))
                    .setMaxResults(caps.rows() + 1L)
                    .setPageToken(token);
            return picoseconds
                    ? request.setFormatOptionsTimestampOutputFormat("ISO8601_STRING")
                    : request.setFormatOptionsUseInt64Timestamp(true);
        });
    }

    /** A page can be short, or empty, and still have a successor. The next is fetched only if a row of it is wanted. */
    private Iterator<Map<String, ?>> rowsOf(Page first, Function<@Nullable String, Page> pages) {
        return new Iterator<>() {
            private Page page = first;
            private Iterator<TableRow> rows = rowsIn(first);

            @Override
            public boolean hasNext() {
                while (!rows.hasNext() && page.next() != null && !page.next().isEmpty()) {
                    if (millisLeft() <= 0) {
                        throw timeout();
                    }
                    page = pages.apply(page.next());
                    rows = rowsIn(page);
                }
                return rows.hasNext();
            }

            @Override
            public Map<String, ?> next() {
                return rows.next();
            }
        };
    }

    private static Iterator<TableRow> rowsIn(Page page) {
        return page.rows() == null ? Collections.emptyIterator() : page.rows().iterator();
    }

    private Rows write(List<Column> columns, Iterator<Map<String, ?>> rows) {
        return RowWriter.write(read, columns, rows, (row, cells) -> BigQueryValue.writeRow(columns, row, cells), caps);
    }

    private static boolean hasPicoseconds(List<Column> columns) {
        return columns.stream().anyMatch(column -> column.type().contains("TIMESTAMP(12)"));
    }

    private long millisLeft() {
        return Duration.ofNanos(deadline - System.nanoTime()).toMillis();
    }

    private ToolFailure timeout() {
        return new ToolFailure(
                ToolFailure.Code.TIMEOUT,
                "The statement passed the limit of " + timeLimit.toSeconds()
                        + " s, and its job was cancelled. Narrow it with a condition on the partition column.");
    }
}
