package dev.sluice.engine.mysql;

import com.mysql.cj.exceptions.CJPacketTooBigException;
import com.mysql.cj.jdbc.exceptions.MySQLTimeoutException;
import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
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
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;

/** A MySQL or MariaDB server. Its databases are the schemas. */
public final class MySqlEngine extends JdbcEngine {
    static final Dialect DIALECT = new MySqlDialect();
    /** The modes under which a server would read SQL otherwise than our lexer does. */
    static final String OTHER_LEXING = "ANSI|ANSI_QUOTES|NO_BACKSLASH_ESCAPES|ORACLE|MSSQL|DB2|MAXDB|POSTGRESQL";

    private static final Pattern TEXT_TYPE = Pattern.compile("(\\w*char|\\w*text|enum|set|json|uuid)\\b.*");
    private static final int LARGEST_ROW = 8 << 20;
    /** MariaDB skips a comment that asks for MySQL 8, and MySQL skips one that starts with M. */
    private static final String PIN_SESSION = """
            SET SESSION
                /*M! max_statement_time = %1$d, tx_read_only = %2$d, */
                /*!80000 max_execution_time = %1$d000, transaction_read_only = %2$d, */
                lock_wait_timeout = %3$d, innodb_lock_wait_timeout = %3$d, sql_quote_show_create = 1,
                sql_mode = TRIM(BOTH ',' FROM CONCAT(REGEXP_REPLACE(@@sql_mode, '(^|,)(%4$s)(?=,|$)', ''), ',STRICT_ALL_TABLES'))""";

    private static final Map<String, String> PINNED_OPTIONS = Map.ofEntries(
            Map.entry("allowMultiQueries", "false"),
            Map.entry("allowLoadLocalInfile", "false"),
            Map.entry("allowUrlInLocalInfile", "false"),
            Map.entry("autoReconnect", "false"),
            Map.entry("characterEncoding", "UTF-8"),
            Map.entry("characterSetResults", "UTF-8"),
            Map.entry("netTimeoutForStreamingResults", "0"),
            Map.entry("processEscapeCodesForPrepStmts", "false"),
            Map.entry("tinyInt1isBit", "false"),
            Map.entry("useCursorFetch", "false"),
            Map.entry("useLocalSessionState", "true"),
            Map.entry("useServerPrepStmts", "true"),
            Map.entry("yearIsDateType", "false"));

    private final DatabaseUrl url;
    private final Writer writer;

    public MySqlEngine(String name, DatabaseUrl url, Duration timeLimit) {
        super(name, timeLimit);
        this.url = url;
        this.writer = new JdbcWriter(this, new MySqlMechanics(), timeLimit);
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
        return use(Purpose.CATALOG, null, MySqlCatalog::fingerprint);
    }

    @Override
    public Catalog loadCatalog(Collection<String> schemas) {
        return use(Purpose.CATALOG, null, connection -> MySqlCatalog.load(connection, schemas));
    }

    @Override
    public List<String> defaultSchemas(Catalog catalog) {
        return url.database().isEmpty()
                ? catalog.naming().schemas()
                : catalog.naming().searchPath();
    }

    @Override
    public String ddl(Relation relation) {
        String show = "SHOW CREATE TABLE " + DIALECT.quote(relation.name());
        return use(
                        Purpose.READ,
                        null,
                        connection -> Queries.texts(connection, show).get(1)) + ";";
    }

    @Override
    public Rows read(CheckedRead read, Caps caps) {
        if (read.shape() != CheckedRead.Shape.PLAN_OF_WRITE) {
            return super.read(read, caps);
        }
        // A read-only session refuses even to plan a write. The guard has refused ANALYZE and every call that writes.
        return use(
                Purpose.WRITE,
                read,
                connection -> MySqlReader.read(connection, read, caps, () -> discard(Purpose.WRITE, connection)));
    }

    @Override
    protected Rows read(Connection connection, CheckedRead read, Caps caps) throws SQLException {
        return MySqlReader.read(connection, read, caps, () -> discard(Purpose.READ, connection));
    }

    /** Lends a session that cannot write. No guard stands behind it: the work itself must leave out what is hidden. */
    public <T> T readUncapped(Work<T> work) {
        return use(Purpose.UNCAPPED, null, work);
    }

    @Override
    public Optional<String> contains(Column column, String text) {
        return TEXT_TYPE.matcher(column.type()).matches()
                ? Optional.of("LOCATE(LOWER(" + MySqlDialect.literal(text) + "), LOWER(CONVERT("
                        + DIALECT.quote(column.name()) + " USING utf8mb4)) COLLATE utf8mb4_bin) > 0")
                : Optional.empty();
    }

    @Override
    protected void configure(HikariConfig pool, Purpose purpose) {
        Properties driver = new Properties();
        driver.setProperty("connectTimeout", "5000");
        driver.setProperty("connectionAttributes", "program_name:sluice");
        driver.putAll(url.options());
        driver.putAll(PINNED_OPTIONS);
        // A count of the rows that really changed can be checked against their images.
        driver.setProperty("useAffectedRows", "true");
        driver.setProperty(
                "socketTimeout", Long.toString(timeLimit().plus(LOCK_WAIT).toMillis()));
        if (purpose == Purpose.READ) {
            driver.setProperty("maxAllowedPacket", Integer.toString(LARGEST_ROW));
        }
        pool.setDriverClassName("com.mysql.cj.jdbc.Driver");
        pool.setJdbcUrl(
                "jdbc:mysql://" + url.address() + "/" + URLEncoder.encode(url.database(), StandardCharsets.UTF_8));
        pool.setUsername(url.user());
        pool.setPassword(url.password());
        pool.setDataSourceProperties(driver);
        // Only the session's setting stops DROP and TRUNCATE; a read-only transaction does not.
        pool.setConnectionInitSql(PIN_SESSION.formatted(
                timeLimit().toSeconds(), purpose == Purpose.WRITE ? 0 : 1, LOCK_WAIT.toSeconds(), OTHER_LEXING));
    }

    @Override
    protected String definition(Connection connection, Relation view) throws SQLException {
        return String.join(
                "",
                Queries.texts(
                        connection,
                        "SELECT view_definition FROM information_schema.views WHERE table_schema = ? AND table_name = ? LIMIT 1",
                        view.name().schema(),
                        view.name().name()));
    }

    @Override
    protected EngineError classify(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        String unknownColumn =
                failure.getErrorCode() == 1054 ? message.replaceAll("(?s)^[^']*'([^']*)'.*", "$1") : null;
        return new EngineError(
                kindOf(failure),
                Integer.toString(failure.getErrorCode()),
                withoutAccount(message),
                0,
                null,
                unknownColumn);
    }

    private static Kind kindOf(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "");
        if (failure instanceof PacketTooBigException || failure.getCause() instanceof CJPacketTooBigException) {
            return Kind.TOO_LARGE;
        }
        return switch (failure.getErrorCode()) {
            case 1317, 1969, 3024 -> Kind.TIMEOUT;
            case 1205, 1213 -> Kind.LOCKED;
            case 1153 -> Kind.TOO_LARGE;
            case 1052, 1093, 1136, 1288 -> Kind.STATEMENT;
            case 1364, 3819 -> Kind.CONSTRAINT;
            default -> failure instanceof MySQLTimeoutException ? Kind.TIMEOUT : kindOf(state);
        };
    }

    private static Kind kindOf(String state) {
        if (state.startsWith("08")) {
            return Kind.DISCONNECTED;
        }
        if (state.startsWith("23")) {
            return Kind.CONSTRAINT;
        }
        return state.startsWith("42") ? Kind.STATEMENT : Kind.DATA;
    }

    private static String withoutAccount(String message) {
        return message.replaceAll("'[^']*'@'[^']*'", "(the connection's account)");
    }
}
