package dev.sluice.console;

import dev.sluice.access.People;
import dev.sluice.tool.ToolFailure;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;

/** Signs a person in, and takes them to the page that they asked for. */
@Named
@RequestScoped
public class SignInPage {
    @Inject
    private People people;

    @Inject
    private Visitor visitor;

    @Inject
    private HttpServletRequest request;

    private String name = "";
    private String password = "";

    public void submit(String next) {
        Pages.attempt(() -> {
            visitor.signIn(people.signIn(name, password, request.getRemoteAddr())
                    .orElseThrow(() -> ToolFailure.refused("The name or the password is wrong.")));
            Pages.redirect(destination(next));
        });
    }

    /** Only ever a page of the console. */
    static String destination(String next) {
        return next.matches("/console/(admin/)?[a-z-]+(\\?[\\w=&%.+*-]*)?") ? next : ConsoleFilter.HOME;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public String getPassword() {
        return password;
    }

    public void setPassword(String password) {
        this.password = password;
    }
}
