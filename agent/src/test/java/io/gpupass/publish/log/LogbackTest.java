package io.gpupass.publish.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogbackTest {
    private static final String TEXT = "[GPU-PASS] \u5f71 {} %s %n ${HOME}";
    private static final String LOGGED = (TEXT + System.lineSeparator()).repeat(2);

    @TempDir
    Path folder;

    private static String standardError(Path file) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream before = System.err;
        System.setErr(new PrintStream(bytes, true, UTF_8));
        try {
            Logback logback = Logback.open(file);
            logback.write(TEXT, false);
            logback.write(TEXT, true);
            logback.close();
        } finally {
            System.setErr(before);
        }
        return bytes.toString(UTF_8);
    }

    @Test
    void theBuiltInSetUpAgreesWithTheRepositorysFile() {
        assertThat(standardError(Path.of("..", "logback.xml")))
                .isEqualTo(standardError(null))
                .isEqualTo(LOGGED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<configuration>\n<oops",
                "<project/>",
                "<configuration><appender name='a' class='no.Such'/><root><appender-ref ref='a'/></root></configuration>",
                "<configuration><appender name='a' class='ch.qos.logback.core.FileAppender'><file>FOLDER</file>"
                        + "<encoder><pattern>%m</pattern></encoder></appender>"
                        + "<root><appender-ref ref='a'/></root></configuration>"
            })
    void aBadFileIsOneWarningAndTheDefault(String xml) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.xml"), xml.replace("FOLDER", folder.toString()));
        assertThat(standardError(file))
                .startsWith("[GPU-PASS] logback=" + file + " cannot be used: ")
                .endsWith(LOGGED)
                .hasLineCount(3);
    }

    @Test
    void aMissingFileIsNamed() {
        assertThat(standardError(folder.resolve("gone.xml")))
                .contains("there is no file")
                .endsWith(LOGGED);
    }

    @Test
    void aFileMaySilenceTheLog() throws IOException {
        Path file = Files.writeString(folder.resolve("off.xml"), "<configuration><root level='OFF'/></configuration>");
        assertThat(standardError(file)).isEmpty();
    }
}
