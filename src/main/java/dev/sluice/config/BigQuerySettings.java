package dev.sluice.config;

import dev.sluice.tool.Json;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * How a BigQuery connection signs in, and what it may spend.
 *
 * @param serviceAccountKey the text of a service account's JSON key
 * @param defaultCredentials whether to use Application Default Credentials instead, which may ask the cloud's metadata
 *     server and so are never a fallback
 * @param costLimit the most bytes that one statement may bill
 */
public record BigQuerySettings(@Nullable String serviceAccountKey, boolean defaultCredentials, long costLimit) {
    public static final long DEFAULT_COST_LIMIT = 10L << 30;
    /** What BigQuery bills at the least for each table that a query reads. */
    public static final long SMALLEST_BILL = 10L << 20;

    /** @throws IllegalArgumentException with a sentence for the admin, which never quotes the key */
    public BigQuerySettings {
        if ((serviceAccountKey == null) != defaultCredentials) {
            throw new IllegalArgumentException(
                    "a BigQuery connection needs either a service-account key or default credentials, and not both");
        }
        if (serviceAccountKey != null) {
            serviceAccountKey = serviceAccountKey.replace("\uFEFF", "").strip();
            if (!isKey(serviceAccountKey)) {
                throw new IllegalArgumentException("that is not a service-account key: give the whole JSON file that"
                        + " Google Cloud made, with \"type\": \"service_account\", client_email and private_key");
            }
        }
        if (costLimit < SMALLEST_BILL) {
            throw new IllegalArgumentException("the cost limit is at least 10 MiB, the least that BigQuery bills");
        }
    }

    @Override
    public String toString() {
        return "at most " + ByteSize.format(costLimit) + " a statement";
    }

    private static boolean isKey(String text) {
        try {
            JsonNode key = Json.MAPPER.readTree(text);
            return key.path("type").asString("").equals("service_account")
                    && Stream.of("client_email", "private_key")
                            .allMatch(field -> key.path(field).isString());
        } catch (JacksonException notJson) {
            return false;
        }
    }
}
