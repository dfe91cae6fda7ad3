package dev.sluice.console;

import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import jakarta.faces.application.FacesMessage;
import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a page was asked, and how its actions end: on another page, or on the same one with an error. */
public final class Pages {
    private static final int LONGEST_PARAMETER = 1000;

    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-M-d")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Pages() {}

    /** Empty if it is missing. */
    public static String parameter(String name) {
        return cleaned(exactParameter(name));
    }

    /** For a name that the database chose, in which spaces count. */
    public static String exactParameter(String name) {
        return http().getRequestParameterMap().getOrDefault(name, "");
    }

    /** The values of the ticked boxes that share a name. */
    public static List<String> parameters(String name) {
        return List.of(http().getRequestParameterValuesMap().getOrDefault(name, new String[0]));
    }

    /** The start, in UTC, of a day as a date field sends it. */
    public static Optional<Instant> day(String text) {
        try {
            return text.isBlank()
                    ? Optional.empty()
                    : Optional.of(LocalDate.parse(text.strip(), DAY)
                            .atStartOfDay(ZoneOffset.UTC)
                            .toInstant());
        } catch (DateTimeParseException malformed) {
            throw ToolFailure.invalid(
                    Names.quoted(text) + " is not a day. Write it as year-month-day, such as 2030-12-31.");
        }
    }

    /** PostgreSQL answers a NUL with an error, and SQLite a very long pattern. */
    static String cleaned(@Nullable String parameter) {
        String text = parameter == null ? "" : parameter.replace("\0", "").strip();
        return text.length() > LONGEST_PARAMETER ? text.substring(0, LONGEST_PARAMETER) : text;
    }

    public static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    /** Shows a refusal on the same page, which keeps what was typed. */
    public static void attempt(Runnable action) {
        try {
            action.run();
        } catch (ToolFailure refusal) {
            showError(refusal.getMessage());
        }
    }

    /** Attempts an action, and if it works goes to a page that says so. */
    public static void perform(Runnable action, String path, String notice) {
        attempt(() -> {
            action.run();
            redirect(path, notice);
        });
    }

    public static void redirect(String path) {
        ConsoleFilter.redirect(
                (HttpServletRequest) http().getRequest(), (HttpServletResponse) http().getResponse(), path);
        FacesContext.getCurrentInstance().responseComplete();
    }

    public static void redirect(String path, String notice) {
        http().getSessionMap().put(Notices.TEXT, notice);
        redirect(path);
    }

    /** Goes to a page that shows a new token, once. */
    public static void reveal(String path, String token) {
        http().getSessionMap().put(Notices.SECRET, token);
        redirect(path);
    }

    public static void showError(String message) {
        FacesContext.getCurrentInstance().addMessage(null, new FacesMessage(FacesMessage.SEVERITY_ERROR, message, ""));
    }

    private static ExternalContext http() {
        return FacesContext.getCurrentInstance().getExternalContext();
    }
}
