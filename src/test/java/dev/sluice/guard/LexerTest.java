package dev.sluice.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.config.EngineKind;
import dev.sluice.engine.bigquery.BigQueryDialect;
import dev.sluice.engine.mysql.MySqlDialect;
import dev.sluice.engine.postgres.PostgresDialect;
import dev.sluice.engine.sqlite.SqliteDialect;
import dev.sluice.testing.JdbcEngines;
import dev.sluice.tool.ToolFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** For a longer search, set {@code -Dtexts=} and {@code -Dseed=}. */
class LexerTest {
    private static final int TEXTS = Integer.getInteger("texts", 5000);
    private static final String[] PIECES = {
        "'", "'", "''", "\"", "`", "\\", "--", "-", "#", "/*", "*/", "*", "/", "\n", "\r", " ", " ", "\t", "\f", "$$",
        "$a$", "$", "E", "e", "x", "b", "N", "U&", "1", "1", "0", ".", ",", ",", "+", "<", "=", "!", "(", ")", "[", "]",
        "é", "\u000b", ";", "'a'", ",2", "_", "?", "@", ":"
    };

    @ParameterizedTest
    @JdbcEngines
    void whatIsSentLexesToTheSameTokensAndNothingCrashes(EngineKind engine) {
        Random random = new Random(Long.getLong("seed", 1));
        for (int count = 0; count < TEXTS * 10; count++) {
            String sql = noise(random, 12);
            lexed(engine, sql).ifPresent(tokens -> {
                Tokens again = Tokens.of(dialect(engine), tokens.text(tokens.all()));
                assertThat(texts(again)).as(sql).isEqualTo(texts(tokens));
            });
        }
    }

    /** If the engine cut a text differently, it would answer our tokens differently. */
    @ParameterizedTest
    @JdbcEngines
    void theEngineAnswersOurTokensAsItAnswersTheText(EngineKind engine) throws SQLException {
        Random random = new Random(Long.getLong("seed", 1));
        int compared = 0;
        try (Connection connection = Twins.of(engine).raw().connect()) {
            for (int count = 0; count < TEXTS; count++) {
                String sql = "SELECT 1" + noise(random, 7);
                Optional<Tokens> tokens = lexed(engine, sql);
                Optional<List<String>> expected = tokens.isEmpty() ? Optional.empty() : answer(connection, sql);
                if (expected.isPresent()) {
                    assertThat(answer(connection, tokens.get().text(tokens.get().all())))
                            .as(sql)
                            .isEqualTo(expected);
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThan(TEXTS / 50);
    }

    @Test
    void whatEnginesCutDifferentlyIsRefused() {
        for (String sql : List.of(
                "SELECT E'a'\n'\\''",
                "SELECT 1x",
                "SELECT U&\"a\"",
                "SELECT $1",
                "SELECT 'a\u0000'",
                "SELECT '\ud800'")) {
            assertThatThrownBy(() -> Tokens.ofStatement(new PostgresDialect(), sql))
                    .as(sql)
                    .isInstanceOf(ToolFailure.class);
        }
        for (String sql : List.of(
                "SELECT 1e0FROM t", "SELECT \\N", "SELECT /*! 1 */", "SELECT $$a$$", "SELECT {d '2020-01-01'}")) {
            assertThatThrownBy(() -> Tokens.ofStatement(new MySqlDialect(), sql))
                    .as(sql)
                    .isInstanceOf(ToolFailure.class);
        }
    }

    @Test
    void twoDashesBeforeTheClosingSemicolonAreACommentInMySql() {
        assertThat(texts(Tokens.ofStatement(new MySqlDialect(), "SELECT 1--;"))).containsExactly("SELECT", "1");
        assertThat(texts(Tokens.ofStatement(new MySqlDialect(), "SELECT 1--1;")))
                .containsExactly("SELECT", "1", "-", "-", "1");
    }

    @Test
    void pastedTextLexesAsCleanText() {
        assertThat(texts(Tokens.ofStatement(new PostgresDialect(), "\ufeffSELECT\u00a01 -- note\r\n;\r\n")))
                .containsExactly("SELECT", "1");
        assertThat(texts(Tokens.ofStatement(new MySqlDialect(), "SELECT 2fa.1st FROM 2fa")))
                .containsExactly("SELECT", "2fa", ".", "1st", "FROM", "2fa");
    }

    private static String noise(Random random, int longest) {
        return IntStream.rangeClosed(0, random.nextInt(longest))
                .mapToObj(unused -> PIECES[random.nextInt(PIECES.length)])
                .collect(Collectors.joining());
    }

    private static Optional<Tokens> lexed(EngineKind engine, String sql) {
        try {
            return Optional.of(Tokens.ofStatement(dialect(engine), sql));
        } catch (ToolFailure refused) {
            return Optional.empty();
        }
    }

    private static Optional<List<String>> answer(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            ResultSet row = statement.getResultSet();
            List<String> values = new ArrayList<>();
            row.next();
            for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                values.add(row.getString(column));
            }
            return Optional.of(values);
        } catch (SQLException rejected) {
            return Optional.empty();
        }
    }

    private static List<String> texts(Tokens tokens) {
        return IntStream.range(0, tokens.size())
                .mapToObj(index -> tokens.get(index).text())
                .toList();
    }

    private static Dialect dialect(EngineKind engine) {
        return switch (engine) {
            case POSTGRESQL -> new PostgresDialect();
            case MYSQL -> new MySqlDialect();
            case SQLITE -> new SqliteDialect();
            case BIGQUERY -> new BigQueryDialect("my-project", List.of());
        };
    }
}
