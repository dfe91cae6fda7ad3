package dev.sluice.config;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the YAML file declares about sign-on, approval and notices.
 *
 * @param approval for each connection, by its name
 */
public record AccessSettings(
        @Nullable OpenIdSettings openId, List<WebhookSettings> webhooks, Map<String, ApprovalRule> approval) {
    public static final AccessSettings NONE = new AccessSettings(null, List.of(), Map.of());
}
