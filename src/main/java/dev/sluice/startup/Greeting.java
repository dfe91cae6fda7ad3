package dev.sluice.startup;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Tells the operator where Sluice is, and the secrets that this start has made. */
final class Greeting {
    private Greeting() {}

    static void print(String address, Provisioning.Issued issued, boolean resetAsked) {
        StringBuilder text = new StringBuilder("""

                Sluice is starting at %1$s

                  Console         %1$s/console
                  MCP endpoint    %1$s/mcp
                """.formatted(address));
        issued.adminPassword()
                .ifPresent(password ->
                        text.append("  Admin password  %s    (user: %s)\n".formatted(password, Provisioning.ADMIN)));
        issued.demoToken().ifPresent(token -> text.append("""
                  Client token    %2$s

                To connect Claude Code to the demo shop:

                  claude mcp add --transport http sluice %1$s/mcp --header "Authorization: Bearer %2$s"
                """.formatted(address, token)));
        if (issued.adminPassword().isPresent() || issued.demoToken().isPresent()) {
            text.append("\nKeep what is shown here: secrets are shown only once.\n");
        }
        if (resetAsked && issued.adminPassword().isEmpty()) {
            text.append("\nThe configuration file declares the user admin, so change its password there.\n");
        }
        // Not System.out, which servers copy into their log files.
        PrintStream terminal = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        terminal.println(text);
    }
}
