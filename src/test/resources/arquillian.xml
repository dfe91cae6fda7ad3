<?xml version="1.0" encoding="UTF-8"?>
<!-- Deployed sets the test.* properties. Failsafe chooses the container and says where it is. -->
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <container qualifier="payara">
    <configuration>
      <!-- Not a wish for a cluster: "false" makes the adapter add a flag that overrides nohazelcast. -->
      <property name="clusterEnabled">true</property>
      <property name="randomHttpPort">false</property>
      <property name="autoBindHttp">false</property>
      <property name="cmdOptions">${test.jvm}</property>
      <property name="extraMicroOptions">--nohazelcast --disablephonehome --port ${test.port} --prebootcommandfile server-config/payara-micro/preboot.asadmin --postbootcommandfile server-config/payara-micro/postboot.asadmin</property>
    </configuration>
  </container>
  <container qualifier="wildfly">
    <configuration>
      <property name="jbossHome">${wildfly.home}</property>
      <property name="managementAddress">127.0.0.1</property>
      <property name="managementPort">${test.managementPort}</property>
      <property name="startupTimeoutInSeconds">180</property>
      <property name="javaVmArguments">${test.jvm} -Djboss.http.port=${test.port} -Djboss.https.port=0 -Djboss.management.http.port=${test.managementPort}</property>
    </configuration>
  </container>
</arquillian>
