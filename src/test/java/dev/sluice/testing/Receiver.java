package dev.sluice.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.tool.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** A webhook's receiver on loopback. It takes everything, unless told otherwise; {@code /hung} never answers. */
public final class Receiver implements AutoCloseable {
    public record Received(String path, Map<String, List<String>> headers, String body) {
        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }

        public String header(String name) {
            return headers.get(name).get(0);
        }
    }

    private final List<Received> received = new CopyOnWriteArrayList<>();
    private final Map<String, Queue<HttpHandler>> answers = new ConcurrentHashMap<>();
    private final HttpServer server;

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", this::handle);
        server.start();
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Sets the answer to one coming request. */
    public void next(String path, HttpHandler answer) {
        answers(path).add(answer);
    }

    public static HttpHandler status(int status) {
        return exchange -> {
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        };
    }

    /** The requests to a path whose body holds some text, in their order. */
    public List<Received> received(String path, String text) {
        return received.stream()
                .filter(each -> each.path().equals(path) && each.body().contains(text))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        received.add(new Received(path, exchange.getRequestHeaders(), body));
        HttpHandler answer = answers(path).poll();
        if (!path.equals("/hung")) {
            (answer == null ? status(200) : answer).handle(exchange);
        }
    }

    private Queue<HttpHandler> answers(String path) {
        return answers.computeIfAbsent(path, unused -> new ConcurrentLinkedQueue<>());
    }
}
