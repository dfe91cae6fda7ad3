package dev.sluice.config;

import dev.sluice.config.OpenIdSettings.ClaimNames;
import dev.sluice.config.WebhookSettings.Event;
import dev.sluice.config.WebhookSettings.Format;
import dev.sluice.tool.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the YAML file's keys for sign-on, OAuth, approval and webhooks. */
final class AccessFile {
    private final YamlValue root;
    private final Function<YamlValue, String> connectionName;
    private final Set<String> webhookNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> subjects = new HashSet<>();

    /** @param connectionName reads the name of a connection that the file declares */
    AccessFile(YamlValue root, Function<YamlValue, String> connectionName) {
        this.root = root;
        this.connectionName = connectionName;
    }

    AccessSettings settings() {
        return new AccessSettings(
                root.optional("openid").map(this::openId).orElse(null),
                root.items("webhooks").stream().map(this::webhook).toList(),
                root.items("connections").stream()
                        .collect(
                                Collectors.toMap(entry -> entry.required("name").text(), AccessFile::approval)));
    }

    @Nullable
    OAuthRule oauth(YamlValue client) {
        return client.optional("oauth")
                .map(rule -> {
                    rule.withKeys("clientIds", "groups");
                    if (root.optional("openid").isEmpty()) {
                        throw rule.error("name the issuer of the tokens, in a section 'openid'");
                    }
                    return rule.checking(() -> new OAuthRule(texts(rule, "clientIds"), texts(rule, "groups")));
                })
                .orElse(null);
    }

    /** A mistyped owner could approve their own AI's changes, so the name is checked wherever all names are known. */
    @Nullable
    String owner(YamlValue client) {
        String owner = text(client, "owner").orElse(null);
        Set<String> users = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        users.add("admin");
        root.items("users").forEach(user -> users.add(user.required("name").text()));
        if (owner != null && !users.contains(owner) && root.optional("openid").isEmpty()) {
            throw client.required("owner")
                    .error("this file has no user " + Names.quoted(owner) + "." + Names.suggestion(owner, users));
        }
        return owner;
    }

    @Nullable
    String subject(YamlValue user) {
        String subject = text(user, "subject").orElse(null);
        if (subject != null && !subjects.add(subject)) {
            throw user.required("subject").error("another user has the same subject");
        }
        return subject;
    }

    /** The only connections on which an approver decides; null for all. */
    @Nullable
    List<String> limit(YamlValue entry, Role role) {
        return entry.optional("connections")
                .map(list -> list.checking(() -> {
                    role.requireLimitable();
                    return connections(entry);
                }))
                .orElse(null);
    }

    private static ApprovalRule approval(YamlValue connection) {
        return new ApprovalRule(
                connection
                        .optional("approvers")
                        .map(value -> value.as(text -> Values.number(text, 1, 2)))
                        .orElse(ApprovalRule.DEFAULT.approvers()),
                ConfigurationFile.flag(connection, "selfApproval", ApprovalRule.DEFAULT.selfApproval()));
    }

    private OpenIdSettings openId(YamlValue entry) {
        entry.withKeys(
                "issuer",
                "clientId",
                "clientSecret",
                "scopes",
                "groups",
                "subjectClaim",
                "nameClaim",
                "groupsClaim",
                "audience",
                "mcpScope");
        return entry.checking(() -> new OpenIdSettings(
                entry.required("issuer").text(),
                text(entry, "clientId").orElse(null),
                text(entry, "clientSecret").orElse(null),
                entry.optional("scopes").isPresent() ? texts(entry, "scopes") : OpenIdSettings.USUAL_SCOPES,
                new ClaimNames(
                        text(entry, "subjectClaim").orElse(ClaimNames.USUAL.subject()),
                        text(entry, "nameClaim").orElse(ClaimNames.USUAL.name()),
                        text(entry, "groupsClaim").orElse(ClaimNames.USUAL.groups())),
                entry.items("groups").stream().map(this::group).toList(),
                text(entry, "audience").orElse(null),
                text(entry, "mcpScope").orElse(null)));
    }

    private GroupRole group(YamlValue entry) {
        entry.withKeys("group", "role", "connections");
        Role role = entry.required("role").as(text -> Values.choice(text, Role.values()));
        return new GroupRole(entry.required("group").text(), role, limit(entry, role));
    }

    private WebhookSettings webhook(YamlValue entry) {
        entry.withKeys("name", "url", "format", "secret", "events", "connections");
        List<Event> events = entry.items("events").stream()
                .map(event -> event.as(text -> Values.choice(text, Event.values())))
                .toList();
        return entry.checking(() -> new WebhookSettings(
                ConfigurationFile.name(entry, webhookNames),
                entry.required("url").text(),
                entry.required("format").as(text -> Values.choice(text, Format.values())),
                text(entry, "secret").orElse(null),
                entry.optional("events").isPresent() ? events : List.of(Event.values()),
                connections(entry)));
    }

    private List<String> connections(YamlValue entry) {
        return entry.items("connections").stream().map(connectionName).toList();
    }

    private static Optional<String> text(YamlValue entry, String key) {
        return entry.optional(key).map(YamlValue::text);
    }

    private static List<String> texts(YamlValue entry, String key) {
        return entry.items(key).stream().map(YamlValue::text).toList();
    }
}
