package dev.sluice.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class VisitTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final Visit visit = new Visit("id", "mark", START, START);

    @Test
    void aSessionEndsAfterHalfAnHoursPause() {
        assertThat(visit.isOver(after(29))).isFalse();
        assertThat(visit.isOver(after(31))).isTrue();
        assertThat(visit.activeAt(after(29)).isOver(after(31))).isFalse();
    }

    @Test
    void noActivityKeepsItPastTwelveHours() {
        assertThat(visit.activeAt(after(719)).isOver(after(721))).isTrue();
    }

    private static Instant after(int minutes) {
        return START.plus(Duration.ofMinutes(minutes));
    }
}
