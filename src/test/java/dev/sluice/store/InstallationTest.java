package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.Settings;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InstallationTest {
    private static final Settings CHOSEN = new Settings(7, Duration.ofHours(1), Duration.ofDays(2), 1000, 90);

    private final Installation installation = new Installation();

    @Test
    void settingsMadeInTheConsoleOutlastAStart() {
        installation.configure(CHOSEN);
        installation.follow(Optional.empty());
        assertThat(installation.settings()).isEqualTo(CHOSEN);
    }

    @Test
    void settingsTakenOutOfTheFileStopWorking() {
        installation.follow(Optional.of(CHOSEN));
        assertThat(installation.hasSettingsFromFile()).isTrue();
        installation.follow(Optional.empty());
        assertThat(installation.settings()).isEqualTo(Settings.DEFAULTS);
    }
}
