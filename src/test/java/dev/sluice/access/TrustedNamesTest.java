package dev.sluice.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustedNamesTest {
    private final TrustedNames names = new TrustedNames(Optional.of(URI.create("https://Sluice.example.com:443/gate")));

    @ParameterizedTest
    @CsvSource({
        "localhost:8080, true",
        "[::1]:8080, true",
        "sluice.example.com, true",
        "sluiceXexample.com, false",
        "localhost.example.org, false",
        ", false"
    })
    void aHostIsLoopbackOrThePublicName(String host, boolean allowed) {
        assertThat(names.allowsHost(host)).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({
        ", true",
        "http://127.0.0.1:6274, true",
        "https://sluice.example.com, true",
        "http://sluice.example.com, false",
        "https://sluice.example.com.example.org, false",
        "null, false"
    })
    void anOriginIsAbsentLoopbackOrThePublicOne(String origin, boolean allowed) {
        assertThat(names.allowsOrigin(origin)).isEqualTo(allowed);
    }
}
