<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nearmiss</groupId>
    <artifactId>nearmiss-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nearmiss-elasticsearch</artifactId>
  <description>nearmiss for Elasticsearch ${elasticsearch.version}</description>

  <properties>
    <module.name>io.nearmiss.elasticsearch</module.name>
    <!-- It has no Java API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <!-- Elasticsearch loads a plugin only if it was built for exactly its release. -->
    <elasticsearch.version>8.19.21</elasticsearch.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nearmiss</groupId>
      <artifactId>lucene-closs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.elasticsearch</groupId>
      <artifactId>elasticsearch</artifactId>
      <version>${elasticsearch.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Log4j's classes name its annotations, and -Xlint warns unless it finds them. -->
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.annotation.versioning</artifactId>
      <version>1.1.2</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- OpenSearch's plugin is also built from src/shared. What differs between Elasticsearch 8
           and 9 is in src/main/java8 and java9. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>release</id>
            <goals>
              <goal>parse-version</goal>
            </goals>
            <configuration>
              <propertyPrefix>elasticsearch</propertyPrefix>
              <versionString>${elasticsearch.version}</versionString>
            </configuration>
          </execution>
          <execution>
            <id>sources</id>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>src/shared/java</source>
                <source>src/main/java${elasticsearch.majorVersion}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Elasticsearch 9.5.3 in the node of its test framework. It needs JDK 21 or later. -->
    <profile>
      <id>elasticsearch9-node</id>
      <properties>
        <elasticsearch.version>9.5.3</elasticsearch.version>
        <lucene.version>10.5.1</lucene.version>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.elasticsearch.test</groupId>
          <artifactId>framework</artifactId>
          <version>${elasticsearch.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <directory>${project.basedir}/target/node9</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compileSourceRoots>${project.basedir}/src/test/java9</compileSourceRoots>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <argLine>-XX:TieredStopAtLevel=1 -Xmx512m</argLine>
              <!-- The framework has a newer Hamcrest than JUnit 4, and refuses a class in two jars. -->
              <classpathDependencyExcludes>org.hamcrest:hamcrest-core</classpathDependencyExcludes>
              <systemPropertyVariables>
                <!-- Else an assertion, which servers run without, refuses the side-cars' files. -->
                <es.allow_unknown_lucene_file_extensions>true</es.allow_unknown_lucene_file_extensions>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
