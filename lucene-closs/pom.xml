<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nearmiss</groupId>
    <artifactId>nearmiss-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lucene-closs</artifactId>
  <description>Misspelling groups without a dictionary, and query expansion with them</description>

  <properties>
    <module.name>io.nearmiss.closs</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nearmiss</groupId>
      <artifactId>lucene-dindex</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-analysis-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-test-framework</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
