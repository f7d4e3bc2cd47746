<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nearmiss</groupId>
    <artifactId>nearmiss-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nearmiss-cli</artifactId>
  <description>The nearmiss command</description>

  <properties>
    <module.name>io.nearmiss.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nearmiss</groupId>
      <artifactId>lucene-closs</artifactId>
    </dependency>
  </dependencies>
</project>
