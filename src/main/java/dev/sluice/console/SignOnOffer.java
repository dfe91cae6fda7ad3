package dev.sluice.console;

import dev.sluice.access.PublicAddress;
import dev.sluice.access.openid.OpenId;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.stream.Stream;

/** The sign-in page's link to single sign-on, and what it says when that did not work. */
@Named
@RequestScoped
public class SignOnOffer {
    /** The address carries a name and never the words, so that a link cannot put its own on the page. */
    enum Problem {
        STALE("That sign-on took too long, or began in another browser or tab. Try again."),
        DECLINED("Your identity provider did not sign you on."),
        NO_ROLE("You signed on, but none of your groups has a role in Sluice. Ask an admin for one."),
        PROVIDER("Sluice could not complete the sign-on with your identity provider. Its log has the cause.");

        private final String words;

        Problem(String words) {
            this.words = words;
        }

        String page(String next) {
            return ConsoleFilter.SIGN_IN + "?problem=" + name() + "&next=" + Pages.encoded(next);
        }
    }

    @Inject
    private OpenId openId;

    @Inject
    private PublicAddress address;

    public boolean isAvailable() {
        return openId.codeFlow().isPresent();
    }

    /** In full, since the provider returns to the public address, and the cookie must be there. */
    public String getLink() {
        return address.base() + SignOnServlet.START + "?next=" + Pages.encoded(Pages.parameter("next"));
    }

    public String getProblem() {
        return Stream.of(Problem.values())
                .filter(problem -> problem.name().equals(Pages.parameter("problem")))
                .map(problem -> problem.words)
                .findAny()
                .orElse("");
    }
}
