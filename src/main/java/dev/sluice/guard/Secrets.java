package dev.sluice.guard;

import dev.sluice.catalog.Column;
import dev.sluice.catalog.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What counts as a secret without an admin naming it: columns, WordPress's rows, settings and catalogs. */
public final class Secrets {
    private static final List<String> COLUMN_ENDINGS = List.of("""
            password passwd passphrase passwordhash passwdhash passhash pwdhash passworddigest passwordsalt
            passwordtoken userpass pwd secret secretkey apikey privatekey accesskey activationkey encryptionkey
            signingkey apitoken accesstoken refreshtoken authtoken sessiontoken resettoken remembertoken bearertoken""".split("\\s+"));
    /** Such as {@code must_change_password}, which says something about a secret and holds none. */
    private static final Pattern FLAG_OR_TIME = Pattern.compile("(?i)bool|tinyint|bit\\b|date|time");

    private static final Pattern SETTING = Pattern.compile(
            "(?i)passw|passphrase|secret|token|conninfo|_command|_auth$|[._]key$|private|init_(connect|slave|replica)");
    /** Catalogs that hold credentials, samples of data, or other people's statements. */
    private static final Pattern CATALOG = Pattern.compile("""
            (?ix) mysql\\..* | performance_schema\\..* | information_schema\\.(jobs|sessions).* | sys\\..* | pg_toast\\..*
            | .*\\.( pg_authid | pg_shadow | pg_user_mappings? | _?pg_foreign_.* | _pg_user_.* | pg_subscription | .*_options
                   | pg_(file_)?settings | pg_db_role_setting | pg_roles | pg_user | pg_hba_file_rules
                   | pg_stat_wal_receiver | pg_stat_activity | pg_prepared_statements
                   | pg_stats.* | pg_statistic.* | pg_largeobject | column_statistics | processlist | innodb_.*
                   | .*_variables | sqlite_stat[34] | sqlite_dbpage )""");

    private static final List<String> KEYS_AND_SALTS = List.of(
            "auth_key",
            "auth_salt",
            "secure_auth_key",
            "secure_auth_salt",
            "logged_in_key",
            "logged_in_salt",
            "nonce_key",
            "nonce_salt",
            "secret_key",
            "recovery_keys",
            "recovery_mode_auth_key",
            "recovery_mode_auth_salt",
            "mailserver_pass");

    /** The rows of a table of names and values whose values are secret. */
    public record Rows(String nameColumn, String valueColumn, List<String> names) {
        /** A condition that holds for every other row. */
        public String allowing(Dialect dialect) {
            String column = dialect.quote(nameColumn);
            String list = names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(","));
            return "(" + column + " IS NULL OR " + column + " NOT IN (" + list + "))";
        }
    }

    private Secrets() {}

    static boolean isSecretName(String columnName) {
        String letters = columnName.toLowerCase(Locale.ROOT).replace("_", "");
        for (String ending : COLUMN_ENDINGS) {
            if (letters.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    static boolean isSecret(Column column) {
        return isSecretName(column.name())
                && !FLAG_OR_TIME.matcher(column.type()).lookingAt();
    }

    static boolean isSecretSetting(String name) {
        return SETTING.matcher(name).find();
    }

    static boolean isSecretCatalog(String schema, String name) {
        return CATALOG.matcher(schema + "." + name).matches();
    }

    /** WordPress keeps its keys, salts and sessions among ordinary rows. */
    static Optional<Rows> rowsOf(Relation relation) {
        Set<String> columns = Set.copyOf(relation.columnNames());
        if (columns.containsAll(List.of("option_name", "option_value"))) {
            return Optional.of(new Rows("option_name", "option_value", KEYS_AND_SALTS));
        }
        if (columns.containsAll(List.of("site_id", "meta_key", "meta_value"))) {
            return Optional.of(new Rows("meta_key", "meta_value", KEYS_AND_SALTS));
        }
        if (columns.containsAll(List.of("umeta_id", "meta_key", "meta_value"))) {
            return Optional.of(new Rows("meta_key", "meta_value", List.of("session_tokens", "_application_passwords")));
        }
        return Optional.empty();
    }
}
