<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="store" transaction-type="JTA">
    <provider>org.eclipse.persistence.jpa.PersistenceProvider</provider>
    <jta-data-source>java:app/jdbc/store</jta-data-source>
    <!-- Other nodes write to the same store. -->
    <shared-cache-mode>NONE</shared-cache-mode>
    <validation-mode>NONE</validation-mode>
    <properties>
      <property name="eclipselink.logging.level" value="WARNING"/>
      <property name="eclipselink.weaving" value="false"/>
      <!-- WildFly's defaults suit Hibernate. -->
      <property name="wildfly.jpa.twophasebootstrap" value="false"/>
      <property name="jboss.as.jpa.classtransformer" value="false"/>
    </properties>
  </persistence-unit>
</persistence>
