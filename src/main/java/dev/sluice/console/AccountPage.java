package dev.sluice.console;

import dev.sluice.admin.OwnAccount;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;

/** Where people change their own password. */
@Named
@RequestScoped
public class AccountPage {
    @Inject
    private OwnAccount account;

    @Inject
    private Visitor visitor;

    @Inject
    private HttpServletRequest request;

    private boolean fromFile;
    private String present = "";
    private String next = "";
    private String repeated = "";

    @PostConstruct
    void load() {
        fromFile = account.isFromFile(visitor.getPerson());
    }

    public void save() {
        if (!next.equals(repeated)) {
            Pages.showError("The two new passwords differ.");
            return;
        }
        Pages.perform(
                () -> {
                    account.changePassword(visitor.getPerson(), present, next, request.getRemoteAddr());
                    visitor.signIn(visitor.getPerson());
                },
                "/console/account",
                "Your password is changed, and your other sessions have ended.");
    }

    public boolean isFromFile() {
        return fromFile;
    }

    public String getPresent() {
        return present;
    }

    public void setPresent(String present) {
        this.present = present;
    }

    public String getNext() {
        return next;
    }

    public void setNext(String next) {
        this.next = next;
    }

    public String getRepeated() {
        return repeated;
    }

    public void setRepeated(String repeated) {
        this.repeated = repeated;
    }
}
