package dev.sluice.console;

import dev.sluice.config.Environment;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/** Keeps the session cookie off plain HTTP. Behind a TLS proxy only the public URL tells that people use HTTPS. */
@WebListener
public class SecureCookie implements ServletContextListener {
    @Override
    public void contextInitialized(ServletContextEvent event) {
        if (Environment.system()
                .publicUrl()
                .filter(url -> url.getScheme().equalsIgnoreCase("https"))
                .isPresent()) {
            event.getServletContext().getSessionCookieConfig().setSecure(true);
        }
    }
}
