package dev.sluice.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.sluice.served.Console;
import dev.sluice.served.Deployed;

/** The steps by which an admin sets things up, for tests that need them done. */
record Admin(Console console, String address) implements AutoCloseable {
    /** Would show as a picture, a bold word or a 2 if it were ever taken for markup or an expression. */
    static final String MARKUP = "<img src=x><b id=made>\"' #{1+1} ü";

    static Admin of(Deployed deployed) {
        String address = deployed.sluice().address() + "/console/";
        return new Admin(deployed.browse(address).signIn("owner", Deployed.PASSWORD), address);
    }

    Admin open(String page) {
        console.page().navigate(address + page);
        return this;
    }

    Admin fill(String label, String text) {
        field(label).fill(text);
        return this;
    }

    Locator field(String label) {
        return console.page().getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    Admin tick(String label) {
        console.page().getByLabel(label).first().check();
        return this;
    }

    Admin press(String label) {
        console.page()
                .getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(label).setExact(true))
                .first()
                .click();
        return this;
    }

    Admin confirm(String step, String button) {
        console.page().getByText(step + "…").click();
        return press(button);
    }

    Admin follow(String link) {
        console.content()
                .getByRole(AriaRole.LINK, new Locator.GetByRoleOptions().setName(link))
                .first()
                .click();
        return this;
    }

    /** Also that no markup has come alive. */
    Admin sees(String text) {
        assertThat(console.content()).containsText(text);
        assertThat(console.page().locator("#made, img[src=x]")).hasCount(0);
        return this;
    }

    String token() {
        return field("Token").locator("pre").textContent();
    }

    Admin addConnection(String name, String url) {
        return open("admin/connection")
                .fill("Name", name)
                .fill("URL", url)
                .tick("Ask:")
                .press("Add")
                .sees("The connection is added");
    }

    /** Returns its token. */
    String addClient(String name, String connection) {
        return open("admin/client")
                .fill("Name", name)
                .tick(connection)
                .press("Create and show the token")
                .token();
    }

    Admin addUser(String name, String role) {
        return open("admin/user")
                .fill("Name", name)
                .tick(role + ":")
                .fill("Password", Deployed.PASSWORD)
                .press("Add")
                .sees("The user is added");
    }

    @Override
    public void close() {
        console.close();
    }
}
