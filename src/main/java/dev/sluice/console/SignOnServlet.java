package dev.sluice.console;

import dev.sluice.access.People;
import dev.sluice.access.Person;
import dev.sluice.access.PublicAddress;
import dev.sluice.access.openid.CodeFlow;
import dev.sluice.access.openid.Identity;
import dev.sluice.access.openid.OpenId;
import dev.sluice.access.openid.SignOnAccounts;
import dev.sluice.console.SignOnOffer.Problem;
import dev.sluice.store.Store;
import dev.sluice.tool.Json;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends a person to the OpenID provider, and signs them in when they come back. The try is kept in an encrypted cookie,
 * which ties it to their browser and costs a stranger no session.
 */
@WebServlet({SignOnServlet.START, SignOnServlet.CALLBACK})
public class SignOnServlet extends HttpServlet {
    public static final String CALLBACK = "/console/sign-on/callback";

    static final String START = "/console/sign-on";

    private static final long serialVersionUID = 1L;
    private static final Logger LOG = Logger.getLogger(SignOnServlet.class.getName());
    private static final String COOKIE = "SLUICE_SIGN_ON";
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    record Underway(CodeFlow.Attempt attempt, String next, Instant until) {}

    @Inject
    private transient OpenId openId;

    @Inject
    private transient SignOnAccounts accounts;

    @Inject
    private transient People people;

    @Inject
    private transient Visitor visitor;

    @Inject
    private transient PublicAddress address;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        CodeFlow flow = openId.codeFlow().orElse(null);
        try {
            if (flow == null) {
                ConsoleFilter.redirect(request, response, ConsoleFilter.SIGN_IN);
            } else if (request.getServletPath().equals(START)) {
                begin(flow, request, response);
            } else {
                ConsoleFilter.redirect(request, response, finish(flow, request, response));
            }
        } catch (IOException failure) {
            LOG.warning("Sign-on failed at the OpenID provider: " + failure.getMessage());
            ConsoleFilter.redirect(request, response, Problem.PROVIDER.page(ConsoleFilter.HOME));
        }
    }

    private void begin(CodeFlow flow, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Underway underway = new Underway(
                CodeFlow.Attempt.fresh(),
                SignInPage.destination(Pages.cleaned(request.getParameter("next"))),
                Instant.now().plus(PATIENCE));
        URI provider = flow.begin(underway.attempt(), callback());
        response.addCookie(
                cookie(Store.current().secrets().encrypt(Json.MAPPER.writeValueAsString(underway)), PATIENCE));
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", provider.toASCIIString());
    }

    /** Returns the page to go on to. */
    private String finish(CodeFlow flow, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Underway underway = Stream.ofNullable(request.getCookies())
                .flatMap(Stream::of)
                .filter(cookie -> cookie.getName().equals(COOKIE))
                .map(cookie -> opened(cookie.getValue(), request.getParameter("state")))
                .flatMap(Optional::stream)
                .findAny()
                .orElse(null);
        if (underway == null) {
            return Problem.STALE.page(ConsoleFilter.HOME);
        }
        response.addCookie(cookie("", Duration.ZERO));
        String code = Objects.requireNonNullElse(request.getParameter("code"), "");
        if (code.isBlank()) {
            LOG.info("The OpenID provider declined a sign-on: "
                    + Pages.encoded(Pages.cleaned(request.getParameter("error"))));
            return Problem.DECLINED.page(underway.next());
        }
        Identity identity = flow.finish(underway.attempt(), callback(), code);
        Optional<String> account = accounts.admit(flow.settings(), identity, request.getRemoteAddr());
        people.reload();
        Optional<Person> person = account.flatMap(people::find);
        person.ifPresent(visitor::signIn);
        return person.isPresent() ? underway.next() : Problem.NO_ROLE.page(underway.next());
    }

    private static Optional<Underway> opened(String sealed, @Nullable String state) {
        try {
            return Optional.of(Json.MAPPER.readValue(Store.current().secrets().decrypt(sealed), Underway.class))
                    .filter(underway -> underway.attempt().state().equals(state)
                            && Instant.now().isBefore(underway.until()));
        } catch (RuntimeException notOurs) {
            return Optional.empty();
        }
    }

    private URI callback() {
        return URI.create(address.base() + CALLBACK);
    }

    private Cookie cookie(String value, Duration life) {
        Cookie cookie = new Cookie(COOKIE, value.replace("=", ""));
        cookie.setPath(callback().getRawPath());
        cookie.setMaxAge((int) life.toSeconds());
        cookie.setHttpOnly(true);
        cookie.setSecure("https".equalsIgnoreCase(callback().getScheme()));
        cookie.setAttribute("SameSite", "Lax");
        return cookie;
    }
}
