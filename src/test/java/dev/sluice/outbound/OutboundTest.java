package dev.sluice.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.Receiver;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OutboundTest {
    @AutoClose
    private final Receiver receiver = new Receiver();

    @Test
    void aBodyThatNeverEndsMeetsTheTimeLimit() {
        receiver.next("/", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write('x');
            exchange.getResponseBody().flush();
        });
        assertThatThrownBy(() -> get(1)).hasMessage("it did not answer within 1 s");
    }

    @Test
    void aHugeBodyIsNotKept() {
        receiver.next("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[8 << 20]);
        });
        assertThatThrownBy(() -> get(30)).hasMessage("its reply passed 1 MiB");
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        receiver.next("/", exchange -> {
            exchange.getResponseHeaders().set("Location", receiver.address() + "/elsewhere");
            Receiver.status(307).handle(exchange);
        });
        assertThat(get(30).status()).isEqualTo(307);
        assertThat(receiver.received("/elsewhere", "")).isEmpty();
    }

    private Outbound.Reply get(int seconds) throws IOException {
        return Outbound.send(HttpRequest.newBuilder(URI.create(receiver.address() + "/")), Duration.ofSeconds(seconds));
    }
}
