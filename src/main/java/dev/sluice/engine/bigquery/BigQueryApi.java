package dev.sluice.engine.bigquery;

import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.BigqueryRequest;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.cloud.bigquery.BigQueryOptions;
import com.google.cloud.http.HttpTransportOptions;
import dev.sluice.config.BigQuerySettings;
import dev.sluice.config.DatabaseUrl;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Google's client, signed in at first use, with bounded retries. Calls go to the REST layer that
 * {@link BigQueryOptions} configures: the wrapper above it reads a job's timestamps as floating point, and drops a dry
 * run's routines and accuracy.
 */
final class BigQueryApi {
    /** The longest that one request may be asked to wait for a job. */
    static final Duration LONGEST_POLL = Duration.ofSeconds(5);

    private static final Duration CONNECT_WAIT = Duration.ofSeconds(5);
    private static final Duration REPLY_WAIT = Duration.ofSeconds(30);
    private static final Duration RETRY_WINDOW = Duration.ofSeconds(10);
    private static final int MOST_TRIES = 5;
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final Logger LOG = Logger.getLogger(BigQueryApi.class.getName());

    /** Builds a request that is safe to send more than once. */
    @FunctionalInterface
    interface Request<T> {
        BigqueryRequest<T> build(Bigquery client) throws IOException;
    }

    private final String name;
    private final DatabaseUrl url;
    private final BigQuerySettings settings;
    private volatile @Nullable Bigquery client;
    private volatile boolean reachable = true;

    /** @param name the connection's, for the log */
    BigQueryApi(String name, DatabaseUrl url, BigQuerySettings settings) {
        this.name = name;
        this.url = url;
        this.settings = settings;
    }

    /** The project that jobs run in, and are billed to. */
    String billingProject() {
        return url.options().getOrDefault("billingProject", url.address());
    }

    /** Throws {@link Rejection} if BigQuery said no, and {@link ToolFailure} if what it did is not known. */
    <T> T call(Request<T> request) {
        long lastStart = System.nanoTime() + RETRY_WINDOW.toNanos();
        boolean inDoubt = false;
        for (int tries = 1; ; tries++) {
            boolean last = tries == MOST_TRIES || System.nanoTime() - lastStart > 0;
            try {
                T reply = request.build(client()).setPrettyPrint(false).execute();
                reachable = true;
                return reply;
            } catch (GoogleJsonResponseException refused) {
                Rejection rejection = rejection(refused, inDoubt);
                boolean serverFault = refused.getStatusCode() >= 500;
                inDoubt |= serverFault;
                if (refused.getStatusCode() == 401 || (serverFault && last)) {
                    throw unavailable(refused.getStatusCode() + " " + rejection.getMessage());
                }
                if (last || !(serverFault || rejection.isRateLimit())) {
                    throw rejection;
                }
            } catch (IOException lost) {
                inDoubt = true;
                if (last) {
                    throw unavailable(lost.toString());
                }
            }
            pause(FIRST_PAUSE_MILLIS << (tries - 1));
        }
    }

    /** Nothing if it does not exist, or the account may not know. */
    <T> Optional<T> find(Request<T> request) {
        try {
            return Optional.of(call(request));
        } catch (Rejection rejection) {
            if (rejection.isMissing() || rejection.reason().equals("accessDenied")) {
                return Optional.empty();
            }
            throw rejection;
        }
    }

    static void pause(long millis) {
        try {
            TimeUnit.MILLISECONDS.sleep(millis + ThreadLocalRandom.current().nextLong(millis / 2 + 1));
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw new ToolFailure(Code.UNAVAILABLE, "Sluice is stopping. Try again shortly.");
        }
    }

    private Bigquery client() {
        Bigquery known = client;
        if (known == null) {
            NetHttpTransport transport = new NetHttpTransport();
            HttpTransportOptions http = HttpTransportOptions.newBuilder()
                    .setHttpTransportFactory(() -> transport)
                    .setConnectTimeout((int) CONNECT_WAIT.toMillis())
                    .setReadTimeout((int) REPLY_WAIT.toMillis())
                    .build();
            // Left without a project or credentials, the builder would go looking for them on the network.
            BigQueryOptions.Builder builder = BigQueryOptions.newBuilder()
                    .setProjectId(billingProject())
                    .setCredentials(credentials())
                    .setUseJwtAccessWithScope(false)
                    .setTransportOptions(http);
            Optional.ofNullable(url.options().get("endpoint")).ifPresent(builder::setHost);
            BigQueryOptions options = builder.build();
            known = new Bigquery.Builder(
                            transport, GsonFactory.getDefaultInstance(), http.getHttpRequestInitializer(options))
                    .setRootUrl(options.getResolvedApiaryHost("bigquery"))
                    .setApplicationName("sluice")
                    .build();
            client = known;
        }
        return known;
    }

    private GoogleCredentials credentials() {
        String key = settings.serviceAccountKey();
        try {
            return key == null
                    ? GoogleCredentials.getApplicationDefault()
                    : ServiceAccountCredentials.fromStream(
                            new ByteArrayInputStream(key.getBytes(StandardCharsets.UTF_8)));
        } catch (IOException | IllegalArgumentException unusable) {
            // The cause could quote the key.
            throw unavailable(key == null ? unusable.toString() : "its service-account key is damaged or incomplete");
        }
    }

    private static Rejection rejection(GoogleJsonResponseException refused, boolean inDoubt) {
        Optional<GoogleJsonError> error = Optional.ofNullable(refused.getDetails());
        String reason = error.map(GoogleJsonError::getErrors)
                .flatMap(causes -> causes.stream().findFirst())
                .map(GoogleJsonError.ErrorInfo::getReason)
                .orElse("http" + refused.getStatusCode());
        return new Rejection(reason, error.map(GoogleJsonError::getMessage).orElse(reason), inDoubt);
    }

    private ToolFailure unavailable(String cause) {
        if (reachable) {
            LOG.warning(() -> "Connection " + name + " cannot reach BigQuery, or sign in to it: " + cause);
        }
        reachable = false;
        return new ToolFailure(
                Code.UNAVAILABLE,
                "Sluice cannot reach BigQuery, or sign in to it. Try again later; the server log has the cause.");
    }
}
