<?xml version="1.0" encoding="UTF-8"?>
<payara-web-app>
  <!-- Payara ships older copies of Reactor and other libraries, which would shadow ours. -->
  <class-loader delegate="false"/>
</payara-web-app>
