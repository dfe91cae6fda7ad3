package dev.sluice.engine.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.RoutineReference;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableSchema;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.ByteSize;
import dev.sluice.tool.ToolFailure;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a dry run says of a statement.
 *
 * @param statementType such as SELECT, UPDATE or SCRIPT; empty if BigQuery did not say
 * @param accuracy of the bytes: PRECISE, UPPER_BOUND, LOWER_BOUND or UNKNOWN
 * @param tables those that it uses; incomplete from 50 on
 * @param location where its job must run
 * @param ddlTarget the table that it creates, alters or drops
 */
record Estimate(
        String statementType,
        long bytes,
        String accuracy,
        List<TableReference> tables,
        List<RoutineReference> routines,
        List<TableFieldSchema> columns,
        @Nullable String location,
        @Nullable TableReference ddlTarget) {

    static Estimate of(Job dryRun) {
        JobStatistics2 query = Optional.ofNullable(dryRun.getStatistics())
                .map(JobStatistics::getQuery)
                .orElseGet(JobStatistics2::new);
        return new Estimate(
                requireNonNullElse(query.getStatementType(), ""),
                requireNonNullElse(query.getTotalBytesProcessed(), 0L),
                requireNonNullElse(query.getTotalBytesProcessedAccuracy(), "UNKNOWN"),
                requireNonNullElse(query.getReferencedTables(), List.of()),
                requireNonNullElse(query.getReferencedRoutines(), List.of()),
                Optional.ofNullable(query.getSchema())
                        .map(TableSchema::getFields)
                        .orElse(List.of()),
                dryRun.getJobReference() == null
                        ? null
                        : dryRun.getJobReference().getLocation(),
                query.getDdlTargetTable());
    }

    /** With the minimum that BigQuery bills for each table. */
    long billed() {
        return bytes == 0 ? 0 : Math.max(bytes, BigQuerySettings.SMALLEST_BILL * Math.max(1, tables.size()));
    }

    void requireWithin(long limit) {
        if (billed() > limit) {
            throw ToolFailure.refused(
                    "The statement would bill " + ByteSize.format(billed())
                            + ", and the connection's cost limit allows " + ByteSize.format(limit)
                            + ". Nothing ran. Select fewer columns, or filter by the partition column; LIMIT does not cut the cost.");
        }
    }
}
