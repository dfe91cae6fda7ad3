package dev.sluice.startup;

import dev.sluice.config.ConfigurationException;
import dev.sluice.config.ConfigurationFile;
import dev.sluice.config.Environment;
import dev.sluice.store.Store;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/**
 * What {@code bin/run} checks before it starts the server. A server whose deployment fails prints pages of stack
 * traces and stays up; this prints one sentence and exits.
 */
public final class Preflight {
    private Preflight() {}

    public static void main(String[] arguments) {
        Environment environment = Environment.system();
        try {
            environment.publicUrl();
            ConfigurationFile.read(environment);
            requireFreePort(environment.bind(), environment.port());
            Store.open(environment);
        } catch (ConfigurationException fault) {
            System.err.println("Sluice cannot start. " + fault.getMessage());
            System.exit(1);
        }
    }

    private static void requireFreePort(String address, int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(address)).close();
        } catch (IOException taken) {
            throw new ConfigurationException("It cannot listen on " + address + ":" + port + " (" + taken.getMessage()
                    + "). Stop what is there, or set SLUICE_PORT or SLUICE_BIND.");
        }
    }
}
