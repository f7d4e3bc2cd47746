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
    <renamed.sources>${project.build.directory}/renamed-sources</renamed.sources>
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
      <!-- OpenSearch is a fork of Elasticsearch, and most of what a plugin extends differs only in
           name. So those sources are written once, and compiled here under OpenSearch's names,
           with their line numbers unchanged. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${renamed.sources}"/>
                <copy todir="${renamed.sources}/io/nearmiss/opensearch" encoding="UTF-8" preservelastmodified="true">
                  <fileset dir="../elasticsearch/src/shared/java/io/nearmiss/elasticsearch"/>
                  <filterchain>
                    <replacestring from="io.nearmiss.elasticsearch" to="io.nearmiss.opensearch"/>
                    <replacestring from="org.elasticsearch.action.ActionListener" to="org.opensearch.core.action.ActionListener"/>
                    <replacestring from="org.elasticsearch.client.internal." to="org.opensearch.transport.client."/>
                    <replacestring from="org.elasticsearch.common.ParsingException" to="org.opensearch.core.common.ParsingException"/>
                    <replacestring from="org.elasticsearch.common.breaker." to="org.opensearch.core.common.breaker."/>
                    <replacestring from="org.elasticsearch.common.io.stream." to="org.opensearch.core.common.io.stream."/>
                    <replacestring from="org.elasticsearch.common.unit.ByteSizeValue" to="org.opensearch.core.common.unit.ByteSizeValue"/>
                    <replacestring from="org.elasticsearch.core.CheckedRunnable" to="org.opensearch.common.CheckedRunnable"/>
                    <replacestring from="org.elasticsearch.core.TimeValue" to="org.opensearch.common.unit.TimeValue"/>
                    <replacestring from="org.elasticsearch.xcontent.Text" to="org.opensearch.core.common.text.Text"/>
                    <replacestring from="org.elasticsearch.xcontent." to="org.opensearch.core.xcontent."/>
                    <replacestring from="org.elasticsearch." to="org.opensearch."/>
                    <replacestring from="SearchExecutionContext" to="QueryShardContext"/>
                    <replacestring from="boostAndQueryNameToXContent" to="printBoostAndQueryName"/>
                    <replacestring from="readCollectionAsList" to="readList"/>
                    <replacestring from="readGenericMap" to="readMap"/>
                  </filterchain>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${renamed.sources}</source>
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
</project>
