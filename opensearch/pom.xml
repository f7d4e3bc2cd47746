<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nearmiss</groupId>
    <artifactId>nearmiss-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nearmiss-opensearch</artifactId>
  <description>nearmiss for OpenSearch 3.5 and later</description>

  <properties>
    <module.name>io.nearmiss.opensearch</module.name>
    <!-- It has no Java API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.compiler.release>21</maven.compiler.release>
    <opensearch.version>3.6.0</opensearch.version>
    <lucene.version>10.4.0</lucene.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nearmiss</groupId>
      <artifactId>lucene-closs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.opensearch</groupId>
      <artifactId>opensearch</artifactId>
      <version>${opensearch.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
