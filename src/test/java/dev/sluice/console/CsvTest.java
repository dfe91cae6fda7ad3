package dev.sluice.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "  =1", "\u00a0=1", "＝1"})
    void aCellThatCouldBeAFormulaBecomesText(String cell) {
        assertThat(Csv.row(cell)).isEqualTo("\"'" + cell + "\"\r\n");
    }

    @Test
    void quotesCommasAndLineEndsStayInTheirCell() {
        assertThat(Csv.row("a\",=b\nc", null, 7)).isEqualTo("\"a\"\",=b\nc\",\"\",\"7\"\r\n");
    }
}
