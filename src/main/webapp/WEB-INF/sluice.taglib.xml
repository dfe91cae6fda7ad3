<?xml version="1.0" encoding="UTF-8"?>
<!-- The console's shared components, as xmlns:s="sluice". Each file says what it takes. -->
<facelet-taglib xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
  <namespace>sluice</namespace>
  <tag><tag-name>check</tag-name><source>tags/check.xhtml</source></tag>
  <tag><tag-name>confirm</tag-name><source>tags/confirm.xhtml</source></tag>
  <tag><tag-name>copy</tag-name><source>tags/copy.xhtml</source></tag>
  <tag><tag-name>field</tag-name><source>tags/field.xhtml</source></tag>
  <tag><tag-name>filter</tag-name><source>tags/filter.xhtml</source></tag>
  <tag><tag-name>filters</tag-name><source>tags/filters.xhtml</source></tag>
  <tag><tag-name>lines</tag-name><source>tags/lines.xhtml</source></tag>
  <tag><tag-name>pager</tag-name><source>tags/pager.xhtml</source></tag>
  <tag><tag-name>secret</tag-name><source>tags/secret.xhtml</source></tag>
  <tag><tag-name>submit</tag-name><source>tags/submit.xhtml</source></tag>
  <tag><tag-name>time</tag-name><source>tags/time.xhtml</source></tag>
  <tag><tag-name>text</tag-name><component><component-type>sluice.text</component-type></component></tag>
</facelet-taglib>
