package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host logs exactly as it does without the agent, and the agent's lines stay out of its log. */
class HostLoggingIT {
    private static final String SLF4J = "org.slf4j.LoggerFactory";
    private static final String LOGBACK_JARS = "{slf4j-api-2,logback-}*.jar";
    private static final String LOGBACK = """
            <configuration>
              <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                <encoder><pattern>host %level %msg%n</pattern></encoder>
              </appender>
              <root level="TRACE"><appender-ref ref="out"/></root>
            </configuration>
            """;

    @TempDir
    Path directory;

    @Test
    void slf4j17() {
        assertUnchanged("slf4j-*-1.7*.jar", SLF4J, "[main] INFO host - after");
    }

    @Test
    void logbackWithAFileOnTheClassPath() throws IOException {
        Files.writeString(directory.resolve("logback.xml"), LOGBACK);

        assertUnchanged(LOGBACK_JARS, SLF4J, "host INFO after");
    }

    @Test
    void logbackSetUpThroughProperties() throws IOException {
        Path file = Files.writeString(directory.resolve("other.xml"), LOGBACK);

        assertUnchanged(
                LOGBACK_JARS,
                SLF4J,
                "host INFO after",
                "-Dlogback.configurationFile=" + file,
                "-Dslf4j.provider=ch.qos.logback.classic.spi.LogbackServiceProvider");
    }

    @Test
    void log4j() throws IOException {
        Files.writeString(directory.resolve("log4j2.xml"), """
                <Configuration>
                  <Appenders><Console name="out"><PatternLayout pattern="host %level %msg%n"/></Console></Appenders>
                  <Loggers><Root level="TRACE"><AppenderRef ref="out"/></Root></Loggers>
                </Configuration>
                """);

        assertUnchanged("log4j-*.jar", "org.apache.logging.log4j.LogManager", "host INFO after");
    }

    @Test
    void aLogManagerChosenInMain() {
        assertUnchanged("log4j-api-*.jar", "java.util.logging.Logger", "host INFO after", "-Duser.language=en");
    }

    private void assertUnchanged(String jars, String factory, String lastLine, String... properties) {
        Output bare = host(jars, factory, properties).withoutAgent().run();
        Output output = host(jars, factory, properties).run();

        Lwjgl.assertTimed(output);
        assertThat((bare.stdout() + bare.stderr()).lines()).contains(lastLine);
        assertThat(output.stdout()).isEqualTo(bare.stdout());
        assertThat(Lwjgl.foreignLines(output)).isEqualTo(bare.stderr().lines().toList());
        assertThat(output.fact("manager")).isEqualTo(OwnLogging.Manager.class.getName());
    }

    private Fork host(String jars, String factory, String... properties) {
        return Lwjgl.NEWEST
                .fork(OwnLogging.class, Lwjgl.path(Lwjgl.files(Lwjgl.FOREIGN, jars)), directory.toString())
                .args(factory)
                .jvm(properties);
    }
}
