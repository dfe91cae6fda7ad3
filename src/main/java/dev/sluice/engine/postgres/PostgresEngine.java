package dev.sluice.engine.postgres;

import com.zaxxer.hikari.HikariConfig;
import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.engine.Caps;
import dev.sluice.engine.EngineError;
import dev.sluice.engine.EngineError.Kind;
import dev.sluice.engine.JdbcEngine;
import dev.sluice.engine.Purpose;
import dev.sluice.engine.Queries;
import dev.sluice.engine.Rows;
import dev.sluice.engine.Writer;
import dev.sluice.engine.write.JdbcWriter;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.Dialect;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A PostgreSQL database. */
public final class PostgresEngine extends JdbcEngine {
    private static final Dialect DIALECT = new PostgresDialect();
    private static final Pattern TEXT_TYPE =
            Pattern.compile("(.*\\.)?(text|citext|character|name|uuid|jsonb?|xml)\\b.*");
    /** The driver sends the JVM's zone, which says nothing of the database. The role's or database's own wins. */
    private static final String PIN_SESSION = """
            SET standard_conforming_strings = on; SET IntervalStyle = iso_8601; SET bytea_output = hex;
            SET extra_float_digits = 3; SET client_min_messages = error;
            SET statement_timeout = %d; SET lock_timeout = %d; SET default_transaction_read_only = %s;
            SELECT pg_catalog.set_config('TimeZone', coalesce((
                SELECT substr(setting, 10) FROM pg_catalog.pg_db_role_setting, unnest(setconfig) setting
                WHERE setting ILIKE 'timezone=%%'
                  AND setrole IN (0, (SELECT oid FROM pg_catalog.pg_roles WHERE rolname = session_user))
                  AND setdatabase IN (0, (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database()))
                ORDER BY setrole DESC, setdatabase DESC LIMIT 1), 'UTC'), false)""";

    private final DatabaseUrl url;
    private final Writer writer;
    private final PostgresReader reader = new PostgresReader();

    public PostgresEngine(String name, DatabaseUrl url, Duration timeLimit) {
        super(name, timeLimit);
        this.url = url;
        this.writer = new JdbcWriter(this, new PostgresMechanics(), timeLimit);
    }

    @Override
    public Writer writer() {
        return writer;
    }

    @Override
    public Dialect dialect() {
        return DIALECT;
    }

    @Override
    public String fingerprint() {
        return use(Purpose.CATALOG, null, PostgresCatalog::fingerprint);
    }

    @Override
    public Catalog loadCatalog(Collection<String> schemas) {
        return use(Purpose.CATALOG, null, PostgresCatalog::load);
    }

    @Override
    public String ddl(Relation relation) {
        return use(Purpose.READ, null, connection -> PostgresDdl.of(connection, DIALECT.quote(relation.name())));
    }

    @Override
    public Rows read(CheckedRead read, Caps caps) {
        Optional<Rows> rows = use(Purpose.READ, read, connection -> {
            try {
                return Optional.of(read(connection, read, caps));
            } catch (SQLException failure) {
                if (!rowsWereTooLarge(failure) || read.shape() != CheckedRead.Shape.QUERY) {
                    throw failure;
                }
                return Optional.empty();
            }
        });
        return rows.orElseGet(
                () -> use(Purpose.READ, read, connection -> reader.readCuttingOnServer(connection, read, caps)));
    }

    @Override
    protected Rows read(Connection connection, CheckedRead read, Caps caps) throws SQLException {
        return reader.read(connection, read, caps);
    }

    /** Planning computes constants, so it can fail as hugely as a read. */
    @Override
    public String planText(CheckedRead read) {
        return use(Purpose.READ, read, connection -> reader.planText(connection, read));
    }

    @Override
    public Optional<String> contains(Column column, String text) {
        String literal = "'" + text.replace("'", "''") + "'";
        return TEXT_TYPE.matcher(column.type()).matches()
                ? Optional.of("strpos(lower(" + DIALECT.quote(column.name()) + "::text COLLATE \"default\"), lower("
                        + literal + ")) > 0")
                : Optional.empty();
    }

    @Override
    protected void configure(HikariConfig pool, Purpose purpose) {
        Properties driver = new Properties();
        driver.setProperty("ApplicationName", "sluice");
        driver.setProperty("connectTimeout", "5");
        driver.setProperty("tcpKeepAlive", "true");
        driver.putAll(url.options());
        // In the simple protocol the server would run whatever follows a semicolon.
        driver.setProperty("preferQueryMode", "extended");
        driver.setProperty("binaryTransfer", "false");
        driver.setProperty("autosave", "never");
        driver.setProperty("logServerErrorDetail", "false");
        driver.setProperty(
                "socketTimeout", Long.toString(timeLimit().plus(LOCK_WAIT).toSeconds()));
        if (purpose == Purpose.READ) {
            driver.setProperty("maxResultBuffer", Integer.toString(ReplyLimit.BYTES));
        }
        pool.setExceptionOverride(new KeepSession());
        pool.setDriverClassName("org.postgresql.Driver");
        pool.setJdbcUrl(
                "jdbc:postgresql://" + url.address() + "/" + URLEncoder.encode(url.database(), StandardCharsets.UTF_8));
        pool.setUsername(url.user());
        pool.setPassword(url.password());
        pool.setDataSourceProperties(driver);
        pool.setConnectionInitSql(
                PIN_SESSION.formatted(timeLimit().toMillis(), LOCK_WAIT.toMillis(), purpose != Purpose.WRITE));
    }

    @Override
    protected String definition(Connection connection, Relation view) throws SQLException {
        return String.join(
                "",
                Queries.texts(
                        connection,
                        // Not by to_regclass, which needs a right to the schema that a view behind another does not.
                        """
SELECT pg_get_viewdef(c.oid) FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = ?::name AND relname = ?::name""",
                        view.name().schema(),
                        view.name().name()));
    }

    @Override
    protected EngineError classify(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "08000");
        ServerErrorMessage server = failure instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        if (server == null) {
            boolean tooLarge = rowsWereTooLarge(failure) || failure.getCause() instanceof ReplyLimit.Passed;
            Kind lost = failure.getCause() instanceof SocketTimeoutException ? Kind.TIMEOUT : Kind.DISCONNECTED;
            Kind kind = state.startsWith("08") ? lost : Kind.DATA;
            return EngineError.of(tooLarge ? Kind.TOO_LARGE : kind, state, String.valueOf(failure.getMessage()));
        }
        String message = String.valueOf(server.getMessage());
        String unknownColumn = state.equals("42703") ? message.replaceAll("^\\S+ \"?([^\" ]+).*", "$1") : null;
        return new EngineError(
                kindOf(state, server), state, message, server.getPosition(), server.getHint(), unknownColumn);
    }

    private static Kind kindOf(String state, ServerErrorMessage server) {
        if (state.equals("57014")) {
            return Kind.TIMEOUT;
        }
        if (state.equals("55P03") || state.startsWith("40")) {
            return Kind.LOCKED;
        }
        if (state.startsWith("08") || state.startsWith("57P")) {
            return Kind.DISCONNECTED;
        }
        if (state.startsWith("23")) {
            return Kind.CONSTRAINT;
        }
        // An error with a position was found in the text, before any row was read. A function can raise any code.
        boolean aboutText =
                server.getPosition() > 0 || (server.getWhere() == null && state.matches("(42|0A|2B|25|3F).*"));
        return aboutText ? Kind.STATEMENT : Kind.DATA;
    }

    /** The driver's code for passing {@code maxResultBuffer}. It has closed the session. */
    private static boolean rowsWereTooLarge(SQLException failure) {
        return "08S01".equals(failure.getSQLState());
    }
}
