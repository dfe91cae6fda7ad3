package dev.sluice.admin;

import dev.sluice.config.GroupRole;
import dev.sluice.config.OpenIdSettings;
import dev.sluice.config.OpenIdSettings.ClaimNames;
import dev.sluice.config.Role;
import dev.sluice.config.Values;
import dev.sluice.tool.Names;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The OpenID provider's form, as it is typed and shown. An empty secret leaves the stored one, but never for another
 * issuer, which would be handed it.
 *
 * @param groups a line for each, as {@code role: group} or {@code approver on shop, hr: group}
 */
public record ProviderDraft(
        String issuer,
        String clientId,
        String clientSecret,
        String scopes,
        String groups,
        ClaimNames claims,
        String audience,
        String mcpScope) {

    private static final Pattern GROUP = Pattern.compile("(?i)(\\w+)(?: on ([^:]+))? ?:(.+)");

    static ProviderDraft of(@Nullable OpenIdSettings stored) {
        return stored == null
                ? new ProviderDraft(
                        "", "", "", String.join(" ", OpenIdSettings.USUAL_SCOPES), "", ClaimNames.USUAL, "", "")
                : new ProviderDraft(
                        stored.issuer(),
                        Objects.toString(stored.clientId(), ""),
                        "",
                        String.join(" ", stored.scopes()),
                        stored.groups().stream().map(ProviderDraft::line).collect(Collectors.joining("\n")),
                        stored.claims(),
                        Objects.toString(stored.audience(), ""),
                        Objects.toString(stored.mcpScope(), ""));
    }

    OpenIdSettings over(@Nullable OpenIdSettings stored) {
        String kept = (stored != null
                        && stored.issuer().equals(issuer.strip())
                        && clientId.strip().equals(stored.clientId()))
                ? stored.clientSecret()
                : null;
        return Entries.checked(() -> new OpenIdSettings(
                issuer.strip(),
                Typed.optional(clientId),
                clientSecret.isBlank() ? kept : clientSecret.strip(),
                Typed.items(scopes, "[\\s,]"),
                new ClaimNames(
                        Objects.requireNonNullElse(Typed.optional(claims.subject()), ClaimNames.USUAL.subject()),
                        Objects.requireNonNullElse(Typed.optional(claims.name()), ClaimNames.USUAL.name()),
                        Objects.requireNonNullElse(Typed.optional(claims.groups()), ClaimNames.USUAL.groups())),
                Typed.lines(groups).stream().map(ProviderDraft::group).toList(),
                Typed.optional(audience),
                Typed.optional(mcpScope)));
    }

    @Override
    public String toString() {
        return issuer + ": client " + clientId + ", groups " + Typed.lines(groups) + ", " + claims + ", audience "
                + audience + ", scope " + mcpScope;
    }

    private static GroupRole group(String line) {
        Matcher parts = GROUP.matcher(line.replaceAll("\\h", " "));
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "write " + Names.quoted(line) + " as 'role: group', or as 'approver on shop, hr: group'");
        }
        List<String> connections = parts.group(2) == null ? null : Typed.items(parts.group(2), ",");
        return new GroupRole(parts.group(3).strip(), Values.choice(parts.group(1), Role.values()), connections);
    }

    private static String line(GroupRole grant) {
        return grant.role().name().toLowerCase(Locale.ROOT)
                + (grant.connections() == null ? "" : " on " + String.join(", ", grant.connections()))
                + ": " + grant.group();
    }
}
