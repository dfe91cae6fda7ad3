package dev.sluice.access.openid;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Deployed.Once.class)
class SignOnIT {
    private final Deployed deployed;
    private final String console;

    SignOnIT(Deployed deployed) {
        this.deployed = deployed;
        console = deployed.sluice().address() + "/console";
    }

    @Test
    void theHighestGroupGivesTheRoleAndLosingEveryGroupEndsTheSessions() {
        String users = console + "/admin/users";
        try (Console first = deployed.browse(users).signOn("u-pat", "pat", "staff", "platform")) {
            assertThat(first.page()).hasURL(users);
            assertThat(first.content()).containsText("pat");

            try (Console lowered = deployed.browse(console).signOn("u-pat", "pat", "staff")) {
                assertThat(lowered.page()).hasURL(console + "/queue");
            }
            Assertions.assertThat(first.page().navigate(users).status()).isEqualTo(403);

            try (Console gone = deployed.browse(console).signOn("u-pat", "pat", "alumni")) {
                assertThat(gone.page().getByRole(AriaRole.ALERT)).containsText("none of your groups has a role");
            }
            first.page().navigate(console + "/queue");
            assertThat(first.page()).hasURL(Pattern.compile("/sign-in"));
        }
    }

    @Test
    void aNameAtTheProviderNeverLeadsToALocalAccount() {
        try (Console browser = deployed.browse(console).signOn("u-namesake", "Owner", "staff")) {
            assertThat(browser.page().getByText("Owner (2)")).isVisible();
            Assertions.assertThat(
                            browser.page().navigate(console + "/admin/users").status())
                    .isEqualTo(403);
        }
    }

    @Test
    void aLocalUserWithASubjectSignsOnAsThemselves() {
        try (Console browser = deployed.browse(console).signOn("u-kim", "kimberly")) {
            assertThat(browser.page()).hasURL(console + "/queue");
            assertThat(browser.page().getByRole(AriaRole.LINK).getByText(Pattern.compile("^\\s*kim\\b")))
                    .isVisible();
        }
    }

    @Test
    void anAnswerCountsOnlyInTheBrowserThatAskedAndWithItsNonceAndAudience() {
        try (Console asking = deployed.browse(console + "/sign-on");
                Console other = deployed.browse(asking.page().url())) {
            other.atProvider("u-sam", Map.of("groups", List.of("platform")));
            assertThat(other.page().getByRole(AriaRole.ALERT)).containsText("another browser");

            for (String claim : List.of("nonce", "aud", "iss")) {
                asking.page().navigate(console + "/sign-on");
                asking.atProvider("u-sam", Map.of("groups", List.of("platform"), claim, "another"));
                assertThat(asking.page().getByRole(AriaRole.ALERT)).containsText("could not complete");
            }
        }
    }

    @Test
    void signOnLeadsOnlyToTheConsole() {
        try (Console browser =
                deployed.browse(console + "/sign-on?next=" + deployed.receiver().address())) {
            browser.atProvider("u-val", Map.of("groups", "staff"));
            assertThat(browser.page()).hasURL(console + "/queue");
        }
    }
}
