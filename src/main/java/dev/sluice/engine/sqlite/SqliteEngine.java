package dev.sluice.engine.sqlite;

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
import dev.sluice.engine.ResultColumn;
import dev.sluice.engine.RowWriter;
import dev.sluice.engine.Rows;
import dev.sluice.engine.Writer;
import dev.sluice.engine.write.JdbcWriter;
import dev.sluice.guard.CheckedRead;
import dev.sluice.guard.Dialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** An SQLite file. Client SQL runs only in prepared statements: in a plain one the driver obeys {@code backup to}. */
public final class SqliteEngine extends JdbcEngine {
    static final Dialect DIALECT = new SqliteDialect();
    private static final Pattern TEXT_TYPE = Pattern.compile("(?i)|any|.*(char|clob|text|string|json|uuid).*");
    private static final Pattern ABOUT_TEXT = Pattern.compile(
            "(?s)near .*|no such .*|ambiguous .*|table .*|index .*|misuse .*|wrong number .*|duplicate column .*|\\d+ values .*|incomplete input");
    private static final int LARGEST_VALUE = 16 << 20;
    private static final int STEPS_BETWEEN_CHECKS = 20_000;

    private final Path file;
    private final Writer writer;

    public SqliteEngine(String name, DatabaseUrl url, Duration timeLimit) {
        super(name, timeLimit);
        this.file = Path.of(url.database());
        this.writer = new JdbcWriter(this, new SqliteMechanics(), timeLimit);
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
        return use(
                Purpose.CATALOG,
                null,
                connection -> Queries.texts(connection, "PRAGMA schema_version").get(0));
    }

    @Override
    public Catalog loadCatalog(Collection<String> schemas) {
        return use(Purpose.CATALOG, null, SqliteCatalog::load);
    }

    @Override
    public String ddl(Relation relation) {
        String sql =
                "SELECT sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE AND type <> 'trigger' ORDER BY type = 'index', name";
        return use(
                        Purpose.READ,
                        null,
                        connection ->
                                Queries.texts(connection, sql, relation.name().name()))
                .stream()
                // The stored text can end in a line comment.
                .map(statement -> statement + (statement.endsWith(")") && !statement.contains("--") ? ";" : "\n;"))
                .collect(Collectors.joining("\n"));
    }

    /** GLOB with both cases of each letter, since LIKE and lower() know only ASCII. */
    @Override
    public Optional<String> contains(Column column, String text) {
        String pattern =
                text.codePoints().mapToObj(SqliteEngine::eitherCase).collect(Collectors.joining("", "'*", "*'"));
        return TEXT_TYPE.matcher(column.type()).matches()
                ? Optional.of(DIALECT.quote(column.name()) + " GLOB " + pattern)
                : Optional.empty();
    }

    private static String eitherCase(int character) {
        String lower = Character.toString(Character.toLowerCase(character));
        String upper = Character.toString(Character.toUpperCase(character));
        return lower.equals(upper) && "*?[".indexOf(character) < 0
                ? lower.replace("'", "''")
                : "[" + lower + upper + Character.toString(character) + "]";
    }

    @Override
    protected void configure(HikariConfig pool, Purpose purpose) {
        Properties driver = new Properties();
        // With no CREATE flag, a mistyped path makes no file.
        SQLiteOpenMode access = purpose == Purpose.WRITE ? SQLiteOpenMode.READWRITE : SQLiteOpenMode.READONLY;
        driver.setProperty("open_mode", Integer.toString(access.flag | SQLiteOpenMode.OPEN_URI.flag));
        // VACUUM attaches a scratch file.
        driver.setProperty("limit_attached", purpose == Purpose.WRITE ? "1" : "0");
        driver.setProperty("busy_timeout", Long.toString(LOCK_WAIT.toMillis()));
        driver.setProperty("foreign_keys", "true");
        if (purpose == Purpose.READ) {
            driver.setProperty("limit_length", Integer.toString(LARGEST_VALUE));
        } else if (purpose == Purpose.WRITE) {
            driver.setProperty("jdbc.get_generated_keys", "false");
            driver.setProperty("limit_sql_length", Integer.toString(Integer.MAX_VALUE));
        }
        pool.setDriverClassName("org.sqlite.JDBC");
        pool.setJdbcUrl("jdbc:sqlite:" + file.toUri());
        pool.setReadOnly(purpose != Purpose.WRITE);
        pool.setDataSourceProperties(driver);
    }

    @Override
    protected Rows read(Connection connection, CheckedRead read, Caps caps) throws SQLException {
        return within(Objects.requireNonNullElse(caps.timeLimit(), timeLimit()), connection, unused -> {
            try (PreparedStatement statement = connection.prepareStatement(read.sql());
                    ResultSet result = statement.executeQuery()) {
                return RowWriter.write(read, columns(result.getMetaData()), result, caps);
            }
        });
    }

    @Override
    public String planText(CheckedRead read) {
        return use(
                Purpose.READ,
                read,
                connection -> String.join("\n", Queries.texts(connection, DIALECT.explainPrefix() + read.sql())));
    }

    @Override
    protected String definition(Connection connection, Relation view) throws SQLException {
        List<String> sql = Queries.texts(
                connection,
                "SELECT sql FROM sqlite_schema WHERE type = 'view' AND name = ?",
                view.name().name());
        return sql.isEmpty() ? "" : new SqliteDefinition(sql.get(0)).viewQuery();
    }

    @Override
    protected EngineError classify(SQLException failure) {
        SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(failure.getErrorCode());
        // The driver puts the code and its meaning first, and SQLite's words in brackets.
        String message = String.valueOf(failure.getMessage()).replaceAll("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1");
        Kind kind = switch (code) {
            case SQLITE_INTERRUPT -> Kind.TIMEOUT;
            case SQLITE_BUSY, SQLITE_LOCKED -> Kind.LOCKED;
            case SQLITE_TOOBIG, SQLITE_NOMEM -> Kind.TOO_LARGE;
            case SQLITE_CONSTRAINT -> Kind.CONSTRAINT;
            case SQLITE_CANTOPEN, SQLITE_IOERR -> Kind.DISCONNECTED;
            default -> ABOUT_TEXT.matcher(message).matches() ? Kind.STATEMENT : Kind.DATA;
        };
        String unknownColumn =
                message.startsWith("no such column: ") ? message.substring(message.indexOf(':') + 2) : null;
        return new EngineError(kind, code.name(), message, 0, null, unknownColumn);
    }

    private static <T> T within(Duration limit, Connection connection, Work<T> work) throws SQLException {
        stopAfter(limit, connection);
        try {
            return work.run(connection);
        } finally {
            stopAfter(Duration.ZERO, connection);
        }
    }

    /** Zero is no limit. The driver's query timeout only bounds the wait for a lock. */
    static void stopAfter(Duration limit, Connection connection) throws SQLException {
        long deadline = System.nanoTime() + limit.toNanos();
        SQLiteConnection driver = connection.unwrap(SQLiteConnection.class);
        if (limit.isZero()) {
            ProgressHandler.clearHandler(driver);
            return;
        }
        ProgressHandler.setHandler(driver, STEPS_BETWEEN_CHECKS, new ProgressHandler() {
            @Override
            protected int progress() {
                return System.nanoTime() - deadline > 0 ? 1 : 0;
            }
        });
    }

    private static List<ResultColumn> columns(ResultSetMetaData description) throws SQLException {
        List<ResultColumn> columns = new ArrayList<>();
        for (int column = 1; column <= description.getColumnCount(); column++) {
            String type = description.getColumnTypeName(column).toLowerCase(Locale.ROOT);
            columns.add(new ResultColumn(
                    description.getColumnLabel(column),
                    type,
                    type.equals("json") ? SqliteValue.JSON : SqliteValue.ANY));
        }
        return columns;
    }
}
