<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-app_6_0.xsd"
         version="6.0">
  <request-character-encoding>UTF-8</request-character-encoding>

  <context-param>
    <param-name>sluice.version</param-name>
    <param-value>${project.version}</param-value>
  </context-param>
  <!-- Weld sets up its request, session and conversation contexts only for these paths. MCP needs none. -->
  <context-param>
    <param-name>org.jboss.weld.context.mapping</param-name>
    <param-value>(?!/mcp$).*</param-value>
  </context-param>
  <context-param>
    <param-name>jakarta.faces.AUTOMATIC_EXTENSIONLESS_MAPPING</param-name>
    <param-value>true</param-value>
  </context-param>
  <context-param>
    <param-name>jakarta.faces.FACELETS_SKIP_COMMENTS</param-name>
    <param-value>true</param-value>
  </context-param>
  <context-param>
    <param-name>jakarta.faces.FACELETS_LIBRARIES</param-name>
    <param-value>/WEB-INF/sluice.taglib.xml</param-value>
  </context-param>
  <!-- How many pages with a form stay usable in one session. Reviewers open many tabs. -->
  <context-param>
    <param-name>com.sun.faces.numberOfLogicalViews</param-name>
    <param-value>100</param-value>
  </context-param>
  <context-param>
    <param-name>com.sun.faces.numberOfViewsInSession</param-name>
    <param-value>100</param-value>
  </context-param>
  <context-param>
    <param-name>com.sun.faces.numberOfActiveViewMaps</param-name>
    <param-value>100</param-value>
  </context-param>
  <!-- resources/sluice/console.css is the theme. -->
  <context-param>
    <param-name>primefaces.THEME</param-name>
    <param-value>none</param-value>
  </context-param>
  <context-param>
    <param-name>primefaces.CSP</param-name>
    <param-value>true</param-value>
  </context-param>
  <context-param>
    <param-name>primefaces.CSP_POLICY</param-name>
    <param-value>default-src 'self'; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'; script-src 'self'</param-value>
  </context-param>

  <filter>
    <filter-name>host</filter-name>
    <filter-class>dev.sluice.access.HostFilter</filter-class>
    <async-supported>true</async-supported>
  </filter>
  <filter>
    <filter-name>console</filter-name>
    <filter-class>dev.sluice.console.ConsoleFilter</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>host</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
  <filter-mapping>
    <filter-name>console</filter-name>
    <url-pattern>/console/*</url-pattern>
  </filter-mapping>

  <servlet>
    <servlet-name>faces</servlet-name>
    <servlet-class>jakarta.faces.webapp.FacesServlet</servlet-class>
    <load-on-startup>2</load-on-startup>
  </servlet>
  <servlet-mapping>
    <servlet-name>faces</servlet-name>
    <url-pattern>*.xhtml</url-pattern>
  </servlet-mapping>

  <welcome-file-list>
    <welcome-file>index.html</welcome-file>
  </welcome-file-list>

  <session-config>
    <session-timeout>30</session-timeout>
    <cookie-config>
      <name>SLUICE_SESSION</name>
      <http-only>true</http-only>
      <attribute>
        <attribute-name>SameSite</attribute-name>
        <attribute-value>Lax</attribute-value>
      </attribute>
    </cookie-config>
    <tracking-mode>COOKIE</tracking-mode>
  </session-config>

  <!-- A server's own error page shows its version and the exception. -->
  <error-page>
    <location>/WEB-INF/error.html</location>
  </error-page>

  <data-source>
    <name>java:app/jdbc/store</name>
    <class-name>dev.sluice.store.StoreDataSource</class-name>
    <url>jdbc:sluice:unused</url>
    <initial-pool-size>1</initial-pool-size>
    <max-pool-size>24</max-pool-size>
    <min-pool-size>1</min-pool-size>
  </data-source>
</web-app>
