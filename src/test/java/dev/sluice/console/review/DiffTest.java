package dev.sluice.console.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.catalog.RelationName;
import dev.sluice.engine.TableEffect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffTest {
    @Test
    void aLongValueMarksOnlyTheWordsThatDiffer() {
        assertThat(Diff.Cell.of(
                        "'Read more at http://old.example/about today'",
                        "'Read more at http://older.example/about today'"))
                .isEqualTo(new Diff.Cell("'Read more at http://", "old", "older", ".example/about today'"));
    }

    @Test
    void aChangedColumnComesRightAfterTheKeyHoweverWideTheTable() {
        List<TableEffect.Heading> columns = IntStream.range(0, 50)
                .mapToObj(place -> new TableEffect.Heading("c" + place, place == 3, false))
                .toList();
        List<String> before = Collections.nCopies(50, "1");
        List<String> after = new ArrayList<>(before);
        after.set(49, "2");
        Diff diff = Diff.of(new TableEffect(
                new RelationName("s", "t"),
                "update",
                false,
                1L,
                columns,
                List.of(new TableEffect.Sample(before, after))));
        assertThat(diff.headings()).extracting(TableEffect.Heading::name).startsWith("c3", "c49", "c0");
        assertThat(diff.rows().get(0).cells().get(1)).isEqualTo(new Diff.Cell("", "1", "2", ""));
        assertThat(diff.omittedColumns()).isEqualTo(38);
    }
}
