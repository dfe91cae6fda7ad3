package dev.sluice.access;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SignInThrottleTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final SignInThrottle throttle = new SignInThrottle();

    @Test
    void afterFiveFailuresEachWaitIsTwiceTheLastInAnySpellingOfTheName() {
        List.of("kim", "KIM", " Kim ", "\u212Aim", "k\u0131m").forEach(name -> throttle.admit(name, "a", START));
        assertThatThrownBy(() -> throttle.admit("kim", "a", START)).hasMessageContaining("30 seconds");
        throttle.admit("kim", "a", START.plusSeconds(30));
        assertThatThrownBy(() -> throttle.admit("kim", "a", START.plusSeconds(31)))
                .hasMessageContaining("59 seconds");
    }

    @Test
    void oneAddressCannotLockAPersonOutAtOnceButManyAreStoppedTogether() {
        for (int address = 0; address < 5; address++) {
            for (int attempt = 0; attempt < 5; attempt++) {
                throttle.admit("kim", "address " + address, START);
            }
        }
        assertThatThrownBy(() -> throttle.admit("kim", "another", START)).hasMessageContaining("Too many");
        assertThatCode(() -> throttle.admit("lee", "address 0", START)).doesNotThrowAnyException();
    }

    @Test
    void successClearsTheCount() {
        assertThatCode(() -> {
                    for (int attempt = 0; attempt < 30; attempt++) {
                        throttle.admit("kim", "a", START);
                        throttle.succeeded("kim", "a");
                    }
                })
                .doesNotThrowAnyException();
    }
}
