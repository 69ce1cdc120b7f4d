<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.gpupass</groupId>
    <artifactId>gpupass-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>gpupass</artifactId>

  <!-- The jar bundles its libraries. They are optional so that a project that uses the agent inherits none. -->
  <dependencies>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>jfr-converter</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-vulkan</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-opengl</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-opengles</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl</artifactId>
      <classifier>${lwjgl.natives}</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <stage>${project.build.directory}/stage</stage>
  </properties>

  <build>
    <finalName>gpupass</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Bootstrapping string concatenation would add to the host's start-up. -->
          <compilerArgs combine.children="append">
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <!-- The entry points must load on Java 8, to say that Java 17 is needed. -->
          <execution>
            <id>entry-points</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java8</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The jar joins the host's class path, so all but the boot package moves under a prefix, and its class
           files get an ending that class-path scanners pass over. PrivateLoader reads them. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>stage</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${stage}"/>
                <mapper id="hidden">
                  <firstmatchmapper>
                    <globmapper from="*.class" to="*.classdata"/>
                    <identitymapper/>
                  </firstmatchmapper>
                </mapper>
                <copy todir="${stage}" includeEmptyDirs="false">
                  <fileset dir="${project.build.outputDirectory}" includes="io/gpupass/boot/** META-INF/**"/>
                </copy>
                <copy todir="${stage}/META-INF/gpupass" includeEmptyDirs="false">
                  <fileset dir="${project.build.outputDirectory}" excludes="io/gpupass/boot/** META-INF/**"/>
                  <mapper refid="hidden"/>
                </copy>
                <unzip dest="${stage}/META-INF/gpupass">
                  <restrict>
                    <path refid="maven.runtime.classpath"/>
                    <type type="file"/>
                  </restrict>
                  <patternset includes="net/** org/** ch/** tools/** picocli/** META-INF/jline/providers/*"/>
                  <patternset includes="META-INF/resources/**/uPlot.iife.min.js META-INF/resources/**/uPlot.min.css"/>
                  <patternset includes="META-INF/resources/**/LICENSE"/>
                  <patternset includes="one/convert/** flame.html"/>
                  <mapper refid="hidden"/>
                </unzip>
                <!-- The files that META-INF/THIRD-PARTY.txt points to. picocli and jfr-converter ship no licence. -->
                <patternset id="notices" includes="**/*LICENSE* **/NOTICE **/licenses/?*"/>
                <unzip src="${net.bytebuddy:byte-buddy:jar}" dest="${stage}/META-INF/licenses/byte-buddy">
                  <patternset refid="notices"/>
                  <flattenmapper/>
                </unzip>
                <unzip src="${org.hdrhistogram:HdrHistogram:jar}" dest="${stage}/META-INF/licenses/HdrHistogram">
                  <patternset refid="notices"/>
                  <flattenmapper/>
                </unzip>
                <unzip src="${tools.jackson.core:jackson-core:jar}" dest="${stage}/META-INF/licenses/jackson-core">
                  <patternset refid="notices"/>
                  <flattenmapper/>
                </unzip>
                <unzip src="${org.slf4j:slf4j-api:jar}" dest="${stage}/META-INF/licenses/slf4j-api">
                  <patternset refid="notices"/>
                  <flattenmapper/>
                </unzip>
                <unzip src="${org.webjars.npm:uplot:jar}" dest="${stage}/META-INF/licenses/uplot">
                  <patternset refid="notices"/>
                  <flattenmapper/>
                </unzip>
                <copy file="${stage}/META-INF/licenses/jackson-core/LICENSE" todir="${stage}/META-INF/licenses/picocli"/>
                <copy file="${stage}/META-INF/licenses/jackson-core/LICENSE" todir="${stage}/META-INF/licenses/jfr-converter"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <configuration>
              <classesDirectory>${stage}</classesDirectory>
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifest>
                  <addDefaultEntries>false</addDefaultEntries>
                </manifest>
                <manifestEntries>
                  <Premain-Class>io.gpupass.boot.Agent</Premain-Class>
                  <Agent-Class>io.gpupass.boot.Agent</Agent-Class>
                  <Main-Class>io.gpupass.boot.Main</Main-Class>
                  <Can-Retransform-Classes>true</Can-Retransform-Classes>
                  <Can-Set-Native-Method-Prefix>true</Can-Set-Native-Method-Prefix>
                  <Add-Opens>jdk.attach/sun.tools.attach</Add-Opens>
                  <!-- For JLine. The JVM reads this only under java -jar, so a timed program gains no access. -->
                  <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  <Implementation-Title>gpupass</Implementation-Title>
                  <Implementation-Version>${project.version}</Implementation-Version>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
          <!-- The classes as compiled, for the JMH benchmarks. -->
          <execution>
            <id>plain-classes</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>classes</classifier>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
