package dev.sluice.console;

import dev.sluice.tool.ToolFailure;
import jakarta.faces.application.FacesMessage;
import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** What a page was asked, and how its actions end: on another page, or on the same one with an error. */
public final class Pages {
    private static final int LONGEST_PARAMETER = 1000;

    private Pages() {}

    /** Empty if it is missing. */
    public static String parameter(String name) {
        return exactParameter(name).replace("\0", "").strip();
    }

    /** For a name that the database chose, in which spaces count. */
    public static String exactParameter(String name) {
        String value = http().getRequestParameterMap().getOrDefault(name, "");
        return value.length() > LONGEST_PARAMETER ? value.substring(0, LONGEST_PARAMETER) : value;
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
