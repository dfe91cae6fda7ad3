package dev.sluice.notify;

import dev.sluice.config.WebhookSettings.Event;
import dev.sluice.config.WebhookSettings.Format;
import dev.sluice.tool.Json;
import java.util.Locale;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A notice in each receiver's form. An AI chooses the names in a summary, so it goes only where no markup is read. */
final class Payloads {
    /** Slack refuses a block of over 3,000 characters. */
    private static final int LONGEST_SUMMARY = 300;

    private Payloads() {}

    static String of(Notice notice, Format format) {
        return Json.MAPPER.writeValueAsString(
                switch (format) {
                    case SLACK -> slack(notice);
                    case TEAMS -> teams(notice);
                    case JSON -> json(notice);
                });
    }

    private static ObjectNode slack(Notice notice) {
        ObjectNode message = Json.MAPPER
                .createObjectNode()
                .put("text", "Sluice: " + notice.headline() + " on " + escaped(notice.connection()))
                .put("unfurl_links", false);
        ArrayNode blocks = message.putArray("blocks");
        section(blocks, "mrkdwn", "*" + notice.headline() + "*");
        section(blocks, "plain_text", escaped(summary(notice) + "\n" + origin(notice)))
                .put("emoji", false);
        section(blocks, "mrkdwn", "<" + escaped(notice.reviewUrl()) + "|" + invitation(notice) + ">");
        return message;
    }

    private static ObjectNode section(ArrayNode blocks, String type, String text) {
        return blocks.addObject()
                .put("type", "section")
                .putObject("text")
                .put("type", type)
                .put("text", text);
    }

    /** An Adaptive Card, which is all that Teams' workflows take. A TextBlock reads Markdown, and a TextRun does not. */
    private static ObjectNode teams(Notice notice) {
        ObjectNode message = Json.MAPPER.createObjectNode().put("type", "message");
        ObjectNode card = message.putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putNull("contentUrl")
                .putObject("content")
                .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
                .put("type", "AdaptiveCard")
                .put("version", "1.2");
        ArrayNode body = card.putArray("body");
        run(body, notice.headline()).put("weight", "Bolder");
        run(body, summary(notice));
        run(body, origin(notice)).put("isSubtle", true);
        card.putArray("actions")
                .addObject()
                .put("type", "Action.OpenUrl")
                .put("title", invitation(notice))
                .put("url", notice.reviewUrl());
        return message;
    }

    private static ObjectNode run(ArrayNode body, String text) {
        return body.addObject()
                .put("type", "RichTextBlock")
                .putArray("inlines")
                .addObject()
                .put("type", "TextRun")
                .put("text", text);
    }

    private static ObjectNode json(Notice notice) {
        String status = notice.event().name().toLowerCase(Locale.ROOT);
        ObjectNode message = Json.MAPPER
                .createObjectNode()
                .put("type", "change." + status)
                .put("timestamp", notice.at().toString());
        ObjectNode data = message.putObject("data")
                .put("change_id", notice.changeId())
                .put("status", status)
                .put("summary", summary(notice))
                .put("connection", notice.connection())
                .put("client", notice.client())
                .put("review_url", notice.reviewUrl());
        if (notice.event() == Event.PENDING) {
            data.put("approvals_missing", notice.approvalsMissing());
        }
        if (notice.outcomeUnknown()) {
            data.put("outcome", "unknown");
        }
        return message;
    }

    private static String summary(Notice notice) {
        String line = notice.summary().replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ");
        return line.codePointCount(0, line.length()) > LONGEST_SUMMARY
                ? line.substring(0, line.offsetByCodePoints(0, LONGEST_SUMMARY)) + "…"
                : line;
    }

    private static String origin(Notice notice) {
        return "On " + notice.connection() + ", from " + notice.client();
    }

    private static String invitation(Notice notice) {
        return notice.event() == Event.PENDING ? "Review in Sluice" : "Open in Sluice";
    }

    /** Slack's three control characters. */
    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
