package dev.sluice.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** One HTTP exchange. It follows no redirect, so it reaches only the address that an admin gave. */
public final class Outbound {
    private static final int LARGEST_REPLY = 1 << 20;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, HttpHeaders headers, String body) {}

    private Outbound() {}

    /**
     * The client's own timeout ends at the reply's headers, so a body that trickles would outlast it.
     *
     * @throws IOException with a few words that hold nothing of the address or the reply
     */
    public static Reply send(HttpRequest.Builder request, Duration limit) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> outcome = new CompletableFuture<>();
        CompletableFuture<HttpResponse<Void>> exchange = HTTP.sendAsync(
                request.header("User-Agent", "Sluice").build(), BodyHandlers.ofByteArrayConsumer(part -> {
                    if (body.size() <= LARGEST_REPLY) {
                        part.ifPresent(body::writeBytes);
                    }
                    if (body.size() > LARGEST_REPLY) {
                        outcome.cancel(false);
                    }
                }));
        var unused = exchange.whenComplete((response, failure) -> {
            if (failure == null) {
                outcome.complete(response);
            } else {
                outcome.completeExceptionally(failure);
            }
        });
        try {
            HttpResponse<Void> response = outcome.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            return new Reply(response.statusCode(), response.headers(), body.toString(UTF_8));
        } catch (CancellationException tooLarge) {
            throw new IOException("its reply passed 1 MiB");
        } catch (TimeoutException slow) {
            throw new IOException("it did not answer within " + limit.toSeconds() + " s");
        } catch (ExecutionException failure) {
            throw new IOException(
                    failure.getCause() instanceof SSLException tls
                            ? "TLS failed: " + tls.getMessage()
                            : failure.getCause() instanceof ConnectException
                                    ? "it cannot be reached"
                                    : "it broke off, or does not speak HTTP");
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Sluice is stopping");
        } finally {
            exchange.cancel(true);
        }
    }
}
