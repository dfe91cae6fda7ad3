package dev.sluice.console;

import jakarta.faces.application.FacesMessage;
import jakarta.faces.context.ExternalContext;
import jakarta.faces.context.FacesContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** How an action ends: on another page, or on the same one with an error. */
final class Pages {
    private Pages() {}

    static void redirect(String path) {
        FacesContext faces = FacesContext.getCurrentInstance();
        ExternalContext http = faces.getExternalContext();
        ConsoleFilter.redirect((HttpServletRequest) http.getRequest(), (HttpServletResponse) http.getResponse(), path);
        faces.responseComplete();
    }

    static void showError(String message) {
        FacesContext.getCurrentInstance().addMessage(null, new FacesMessage(FacesMessage.SEVERITY_ERROR, message, ""));
    }
}
