package dev.sluice.startup;

import dev.sluice.access.PublicAddress;
import dev.sluice.audit.AuditQueue;
import dev.sluice.config.ConfigurationFile;
import dev.sluice.config.Environment;
import jakarta.inject.Inject;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/** Sets Sluice up before the first request. A fault here fails the deployment. */
@WebListener
public class Lifecycle implements ServletContextListener {
    @Inject
    private Provisioning provisioning;

    @Inject
    private Heartbeat heartbeat;

    @Inject
    private PublicAddress address;

    @Inject
    private AuditQueue audit;

    @Override
    public void contextInitialized(ServletContextEvent event) {
        Environment environment = Environment.system();
        String base = address.base(
                "http", environment.port(), event.getServletContext().getContextPath());
        Provisioning.Issued issued = provisioning.provision(environment, ConfigurationFile.read(environment));
        Greeting.print(base, issued, environment.resetAdmin());
        heartbeat.start();
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        audit.flush();
    }
}
