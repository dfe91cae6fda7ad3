package dev.sluice.notify;

import dev.sluice.config.WebhookSettings;

/** This node's right to make one try at a webhook's oldest notice. */
public record Claim(String webhookId, WebhookSettings webhook, Delivery delivery) {}
