package dev.sluice.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoundTest {
    /** Runs of equal places, shorter and longer than a page, across the ends of stretches. */
    private static final List<Long> PLACES =
            List.of(90L, 90L, 89L, 70L, 70L, 70L, 70L, 70L, 69L, 41L, 40L, 40L, 3L, 0L);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 14, 50})
    void pagesHoldEveryRowOnceAndInOrder(int limit) {
        List<Integer> seen = new ArrayList<>();
        for (Long next = 100L; next != null; ) {
            Found<Integer> page = Found.scan(new Rows(), next, limit);
            seen.addAll(page.rows());
            next = page.next();
        }
        assertThat(seen).isEqualTo(IntStream.range(0, PLACES.size()).boxed().toList());
    }

    private static final class Rows implements Found.Source<Integer> {
        @Override
        public Optional<Long> floorBelow(long place) {
            return Optional.of(place - 10).filter(floor -> floor > 0);
        }

        @Override
        public List<Integer> between(long floor, long ceiling, int limit) {
            return IntStream.range(0, PLACES.size())
                    .boxed()
                    .filter(row -> placeOf(row) >= floor && placeOf(row) < ceiling)
                    .limit(limit)
                    .toList();
        }

        @Override
        public long placeOf(Integer row) {
            return PLACES.get(row);
        }
    }
}
