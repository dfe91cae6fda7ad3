package dev.sluice.admin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersonalDataTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "email",
                "user_email",
                "BillingAddress",
                "address2",
                "BirthDate",
                "Phone No",
                "SSN",
                "lastName",
                "name"
            })
    void personalColumnsAreSuggestedInAnySpelling(String column) {
        assertThat(PersonalData.kindOf("Customers", column)).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "shipped", "description", "address_id", "email_verified", "discard", "is_mobile"})
    void lookalikesAreNot(String column) {
        assertThat(PersonalData.kindOf("products", column)).isEmpty();
    }
}
