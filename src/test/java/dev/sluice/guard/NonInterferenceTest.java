package dev.sluice.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.config.EngineKind;
import dev.sluice.testing.JdbcEngines;
import org.junit.jupiter.params.ParameterizedTest;

/** For a longer search, set {@code -Dstatements=} and {@code -Dseed=}. */
class NonInterferenceTest {
    private static final int STATEMENTS = Integer.getInteger("statements", 1200);

    @ParameterizedTest
    @JdbcEngines
    void noStatementTellsApartTwoDatabasesThatDifferOnlyInHiddenValues(EngineKind engine) {
        StatementMaker maker = new StatementMaker(engine, Long.getLong("seed", 1));
        int answered = 0;
        for (int count = 0; count < STATEMENTS; count++) {
            answered += Twins.of(engine).read(maker.statement()).startsWith(Twins.FAILED) ? 0 : 1;
        }
        assertThat(answered).as("statements that ran").isGreaterThan(STATEMENTS / 4);
    }
}
