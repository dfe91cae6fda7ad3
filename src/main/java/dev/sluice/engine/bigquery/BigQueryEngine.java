package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.Table;
import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.engine.Caps;
import dev.sluice.engine.Engine;
import dev.sluice.engine.Rows;
import dev.sluice.engine.Writer;
import dev.sluice.guard.Checked;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.Shield;
import dev.sluice.tool.ToolFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One BigQuery project. Google's classes load only when a connection uses it. */
public final class BigQueryEngine implements Engine {
    private final BigQueryDialect dialect;
    private final BigQueryApi api;
    private final Jobs jobs;
    private final BigQueryCatalog catalog;
    private final long costLimit;
    private final Duration timeLimit;

    public BigQueryEngine(ConnectionSettings settings, Duration timeLimit) {
        BigQuerySettings own = Objects.requireNonNull(settings.bigQuery());
        List<String> schemas = new ArrayList<>(settings.guard().schemas());
        if (!schemas.isEmpty()) {
            // A rule on a dataset that is not offered must still match, and hide from the views over it.
            settings.guard().hidden().forEach(rule -> schemas.add(rule.schema()));
        }
        this.dialect = new BigQueryDialect(settings.url().address(), schemas);
        this.api = new BigQueryApi(settings.name(), settings.url(), own);
        this.jobs = new Jobs(api, settings.url(), settings.name());
        this.catalog = new BigQueryCatalog(api, dialect, settings.url(), schemas);
        this.costLimit = own.costLimit();
        this.timeLimit = timeLimit;
    }

    @Override
    public BigQueryDialect dialect() {
        return dialect;
    }

    @Override
    public String fingerprint() {
        return safely(null, catalog::fingerprint);
    }

    /** Each check takes two requests a dataset, and no read relies on it. */
    @Override
    public Duration restBetweenChecks() {
        return Duration.ofMinutes(1);
    }

    @Override
    public Catalog loadCatalog(Collection<String> schemas) {
        return safely(null, catalog::load);
    }

    @Override
    public boolean areCurrent(List<Relation> relations) {
        return safely(null, () -> catalog.areCurrent(relations));
    }

    @Override
    public String ddl(Relation relation) {
        return new BigQueryDdl(dialect, table(relation), relation.columns()).create();
    }

    @Override
    public String ddl(Shield shield) {
        return new BigQueryDdl(dialect, table(shield.relation()), shield.visibleColumns()).create();
    }

    @Override
    public Rows read(CheckedRead read, Caps caps) {
        return safely(read, new BigQueryReader(this, read, caps)::run);
    }

    /** There is no index that could decide the order of rows. */
    @Override
    public String planText(CheckedRead read) {
        return "";
    }

    @Override
    public Optional<String> contains(Column column, String text) {
        return contains(dialect.quote(column.name()), column, "LOWER(" + BigQueryDialect.string(text) + ")");
    }

    @Override
    public Writer writer() {
        return new BigQueryWriter(this);
    }

    @Override
    public void close() {
        catalog.close();
    }

    BigQueryApi api() {
        return api;
    }

    Jobs jobs() {
        return jobs;
    }

    BigQueryCatalog catalog() {
        return catalog;
    }

    long costLimit() {
        return costLimit;
    }

    Duration timeLimit() {
        return timeLimit;
    }

    /** Words BigQuery's refusal for the client whose statement it is, if there is one. */
    static <T> T safely(@Nullable Checked statement, Supplier<T> work) {
        try {
            return work.get();
        } catch (Rejection rejection) {
            throw rejection.toFailure(statement);
        }
    }

    private Table table(Relation relation) {
        return safely(null, () -> catalog.fetch(relation.name()))
                .orElseThrow(() -> ToolFailure.notFound(relation.name() + " no longer exists."));
    }

    /** Looks into every field and element. */
    private Optional<String> contains(String value, Column column, String lowerCaseText) {
        String element = column.isArray() ? "_element" + value.length() : value;
        List<String> conditions = new ArrayList<>();
        switch (BigQueryValue.baseType(column)) {
            case "STRING" -> conditions.add("STRPOS(LOWER(" + element + ")," + lowerCaseText + ")>0");
            case "JSON" -> conditions.add("STRPOS(LOWER(TO_JSON_STRING(" + element + "))," + lowerCaseText + ")>0");
            default ->
                column.fields()
                        .forEach(field -> contains(element + "." + dialect.quote(field.name()), field, lowerCaseText)
                                .ifPresent(conditions::add));
        }
        String any = "(" + String.join(" OR ", conditions) + ")";
        return conditions.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        column.isArray()
                                ? "EXISTS(SELECT 1 FROM UNNEST(" + value + ") AS " + element + " WHERE " + any + ")"
                                : any);
    }
}
