package dev.sluice.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.engine.Engine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadSlotsTest {
    @Test
    void aFullConnectionAnswersBusyWhileAnotherServesAndItRecovers() throws InterruptedException {
        ReadSlots slow = new ReadSlots();
        CountDownLatch running = new CountDownLatch(Engine.READ_SLOTS);
        CompletableFuture<String> release = new CompletableFuture<>();
        ExecutorService callers = Executors.newCachedThreadPool();
        List<CompletableFuture<String>> reads = IntStream.range(0, Engine.READ_SLOTS)
                .mapToObj(unused -> CompletableFuture.supplyAsync(
                        () -> slow.run(() -> {
                            running.countDown();
                            return release.join();
                        }),
                        callers))
                .toList();
        running.await();
        assertThat(new ReadSlots().run(() -> "served")).isEqualTo("served");
        assertThatThrownBy(() -> slow.run(() -> "served")).hasMessageContaining("busy");
        release.complete("done");
        assertThat(reads).allMatch(read -> read.join().equals("done"));
        assertThat(slow.run(() -> "served")).isEqualTo("served");
        callers.shutdown();
    }
}
