<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/main/plugin/plugin-descriptor.properties</source>
      <filtered>true</filtered>
    </file>
    <file>
      <source>src/main/plugin/entitlement-policy.yaml</source>
    </file>
  </files>
  <dependencySets>
    <!-- The server brings Lucene, and only clustering needs Commons Math. -->
    <dependencySet>
      <includes>
        <include>io.nearmiss:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
