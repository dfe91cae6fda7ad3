package dev.sluice.change;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoticesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Update 3 rows in public.orders                      | Update 3 rows in public.orders
            Replace 'O'Brien' with 'a "b' in 2 rows of 1 table  | Replace … in 2 rows of 1 table
            Update the WordPress option 'mail_ann' in wp_options | Update the WordPress option … in wp_options
            Replace 'cut off                                    | Replace …
            """)
    void nothingThatASummaryQuotesIsSent(String summary, String sent) {
        assertThat(Notices.withoutValues(summary)).isEqualTo(sent);
    }
}
