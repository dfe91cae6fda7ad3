package dev.sluice.config;

import dev.sluice.tool.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the file that {@code SLUICE_CONFIG} names. Any fault throws {@link ConfigurationException} with its line. */
public final class ConfigurationFile {
    private static final int SHORTEST_TOKEN = 24;

    private final Set<String> connectionNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> clusterNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> clientNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> userNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> tokens = new HashSet<>();
    private final DatabaseUrl store;

    private ConfigurationFile(DatabaseUrl store) {
        this.store = store;
    }

    public static Configuration read(Environment environment) {
        return environment
                .configFile()
                .flatMap(file -> YamlValue.read(file, environment))
                .map(new ConfigurationFile(environment.storeUrl())::configuration)
                .orElse(Configuration.EMPTY);
    }

    private Configuration configuration(YamlValue root) {
        root.withKeys("connections", "clients", "users", "settings", "openid", "webhooks");
        AccessFile access = new AccessFile(root, this::grant);
        return new Configuration(
                root.items("connections").stream().map(this::connection).toList(),
                root.items("clients").stream()
                        .map(entry -> client(entry, access))
                        .toList(),
                root.items("users").stream().map(entry -> user(entry, access)).toList(),
                root.optional("settings").map(ConfigurationFile::settings),
                access.settings());
    }

    private ConnectionSettings connection(YamlValue entry) {
        entry.withKeys(
                "name",
                "url",
                "level",
                "approvers",
                "selfApproval",
                "hidden",
                "hideSecrets",
                "restrictToUserObjects",
                "allowedFunctions",
                "reviewedViews",
                "schemas",
                "clusters",
                "dataProducts",
                "serviceAccountKey",
                "serviceAccountKeyFile",
                "defaultCredentials",
                "costLimit");
        DatabaseUrl url = url(entry);
        AiLevel level = entry.optional("level")
                .map(value -> value.as(text -> Values.choice(text, AiLevel.values())))
                .orElse(AiLevel.READ_ONLY);
        String name = name(entry, clusterNames);
        connectionNames.add(name);
        List<Cluster> clusters =
                entry.items("clusters").stream().map(this::cluster).toList();
        List<DataProduct> products = entry.items("dataProducts").stream()
                .map(ConfigurationFile::dataProduct)
                .toList();
        return entry.checking(
                () -> new ConnectionSettings(name, url, level, guard(entry), clusters, products, bigQuery(entry, url)));
    }

    private DatabaseUrl url(YamlValue entry) {
        DatabaseUrl url = entry.required("url").url();
        if (DatabaseUrls.sameDatabase(url, store)) {
            throw entry.required("url").error("this is Sluice's own store, which cannot be a connection");
        }
        return url;
    }

    private Cluster cluster(YamlValue entry) {
        entry.withKeys("name", "url");
        return new Cluster(name(entry, clusterNames), url(entry));
    }

    private static DataProduct dataProduct(YamlValue entry) {
        entry.withKeys("table", "description", "cluster", "columns");
        return entry.checking(() -> new DataProduct(
                entry.required("table").text(),
                entry.optional("description").map(YamlValue::text).orElse(null),
                entry.optional("cluster").map(YamlValue::text).orElse(null),
                entry.optional("columns").map(YamlValue::textsByKey).orElse(Map.of())));
    }

    private static @Nullable BigQuerySettings bigQuery(YamlValue entry, DatabaseUrl url) {
        Optional<String> inline = entry.optional("serviceAccountKey").map(YamlValue::text);
        Optional<String> filed = entry.optional("serviceAccountKeyFile").map(YamlValue::fileText);
        Optional<Long> limit = entry.optional("costLimit").map(value -> value.as(ByteSize::parse));
        boolean ambient = flag(entry, "defaultCredentials", false);
        if (inline.isPresent() && filed.isPresent()) {
            throw entry.error("give serviceAccountKey or serviceAccountKeyFile, and not both");
        }
        Optional<String> key = inline.or(() -> filed);
        if (url.engine() == EngineKind.BIGQUERY) {
            return new BigQuerySettings(key.orElse(null), ambient, limit.orElse(BigQuerySettings.DEFAULT_COST_LIMIT));
        }
        if (key.isPresent() || limit.isPresent() || ambient) {
            throw entry.error("serviceAccountKey, defaultCredentials and costLimit are for BigQuery connections only");
        }
        return null;
    }

    private static GuardSettings guard(YamlValue entry) {
        return new GuardSettings(
                entry.items("hidden").stream()
                        .map(rule -> rule.as(HiddenRule::parse))
                        .toList(),
                flag(entry, "hideSecrets", GuardSettings.DEFAULTS.hideSecrets()),
                flag(entry, "restrictToUserObjects", GuardSettings.DEFAULTS.restrictToUserObjects()),
                entry.items("allowedFunctions").stream().map(YamlValue::text).toList(),
                entry.items("reviewedViews").stream()
                        .map(ConfigurationFile::reviewedView)
                        .toList(),
                entry.items("schemas").stream().map(YamlValue::text).toList());
    }

    private static GuardSettings.ReviewedView reviewedView(YamlValue entry) {
        entry.withKeys("view", "definitionHash");
        return new GuardSettings.ReviewedView(
                entry.required("view").text(), entry.required("definitionHash").text());
    }

    private Configuration.Client client(YamlValue entry, AccessFile access) {
        entry.withKeys("name", "token", "connections", "tools", "query", "oauth", "owner");
        OAuthRule oauth = access.oauth(entry);
        String token = oauth == null
                ? token(entry.required("token"))
                : entry.optional("token").map(this::token).orElse(null);
        List<String> granted =
                entry.items("connections").stream().map(this::grant).toList();
        ToolSet tools = entry.optional("tools")
                .map(value -> value.as(text -> Values.choice(text, ToolSet.values())))
                .orElse(ToolSet.ALL);
        return new Configuration.Client(
                name(entry, clientNames),
                token,
                granted,
                tools,
                flag(entry, "query", false),
                oauth,
                access.owner(entry));
    }

    private String grant(YamlValue value) {
        String name = value.text();
        if (!connectionNames.contains(name)) {
            throw value.error("this file has no connection " + Names.quoted(name) + "."
                    + Names.suggestion(name, connectionNames));
        }
        return name;
    }

    private Configuration.User user(YamlValue entry, AccessFile access) {
        entry.withKeys("name", "role", "password", "token", "connections", "subject");
        String subject = access.subject(entry);
        String password =
                entry.optional("password").map(ConfigurationFile::password).orElse(null);
        String token = entry.optional("token").map(this::token).orElse(null);
        if (password == null && token == null && subject == null) {
            throw entry.error("give the user a password, a token or both, or their subject at the OpenID provider");
        }
        Role role = entry.required("role").as(text -> Values.choice(text, Role.values()));
        return new Configuration.User(
                name(entry, userNames), role, password, token, access.limit(entry, role), subject);
    }

    private static Settings settings(YamlValue entry) {
        entry.withKeys("rowsReturned", "changeExpiry", "backupRetention", "backupLimit", "auditRetentionDays");
        return new Settings(
                entry.optional("rowsReturned")
                        .map(value -> value.as(text -> Values.number(text, 1, Settings.MOST_ROWS)))
                        .orElse(Settings.DEFAULTS.rowsReturned()),
                entry.optional("changeExpiry")
                        .map(value -> value.as(Values::duration))
                        .orElse(Settings.DEFAULTS.changeExpiry()),
                entry.optional("backupRetention")
                        .map(value -> value.as(Values::duration))
                        .orElse(Settings.DEFAULTS.backupRetention()),
                entry.optional("backupLimit")
                        .map(value -> value.as(ByteSize::parse))
                        .orElse(Settings.DEFAULTS.backupLimit()),
                entry.optional("auditRetentionDays")
                        .map(value -> value.as(text -> Values.number(text, 0, Settings.MOST_AUDIT_DAYS)))
                        .orElse(Settings.DEFAULTS.auditRetentionDays()));
    }

    static boolean flag(YamlValue entry, String key, boolean fallback) {
        return entry.optional(key).map(value -> value.as(Values::bool)).orElse(fallback);
    }

    static String name(YamlValue entry, Set<String> taken) {
        YamlValue value = entry.required("name");
        String name = value.as(Values::name);
        if (!taken.add(name)) {
            throw value.error("'" + name + "' is used twice");
        }
        return name;
    }

    private static String password(YamlValue value) {
        String password = value.exactText();
        if (password.isBlank()) {
            throw value.error("the value is empty");
        }
        return password;
    }

    private String token(YamlValue value) {
        String token = value.text();
        if (token.length() < SHORTEST_TOKEN || !token.matches("[!-~]+")) {
            throw value.error("a token has " + SHORTEST_TOKEN + " or more ASCII characters and no spaces;"
                    + " `openssl rand -hex 24` makes one");
        }
        if (!tokens.add(token)) {
            throw value.error("another client or user has the same token");
        }
        return token;
    }
}
