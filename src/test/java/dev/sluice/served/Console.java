package dev.sluice.served;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.sluice.tool.Json;
import java.util.List;
import java.util.Map;

/** A person at the console. Things are found by what the person sees, never by markup. */
public record Console(Page page) implements AutoCloseable {
    public Console signIn(String name, String password) {
        page.getByLabel("Name").fill(name);
        page.getByLabel("Password").fill(password);
        button("Sign in").click();
        return this;
    }

    /** From the sign-in page, by way of the OpenID provider. */
    public Console signOn(String subject, String name, String... groups) {
        page.getByText("Continue with single sign-on").click();
        return atProvider(subject, Map.of("preferred_username", name, "groups", List.of(groups)));
    }

    public Console atProvider(String subject, Map<String, ?> claims) {
        page.getByLabel("Subject").fill(subject);
        page.getByLabel("Claims").fill(Json.MAPPER.writeValueAsString(claims));
        button("Continue").click();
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
