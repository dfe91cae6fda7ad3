package dev.sluice.served;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** A person at the console. Things are found by what the person sees, never by markup. */
public record Console(Page page) implements AutoCloseable {
    public Console signIn(String name, String password) {
        page.getByLabel("Name").fill(name);
        page.getByLabel("Password").fill(password);
        button("Sign in").click();
        return this;
    }

    public Locator button(String label) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(label));
    }

    public Locator status() {
        return page.getByRole(AriaRole.STATUS);
    }

    public Locator content() {
        return page.getByRole(AriaRole.MAIN);
    }

    @Override
    public void close() {
        page.close();
    }
}
