package io.gpupass.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.demo.vulkan.Failure;
import io.gpupass.demo.vulkan.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
    @Test
    void drawsOffscreenUntilStoppedByDefault() {
        Options options = Options.parse();
        assertThat(options.window).isFalse();
        assertThat(options.frames).isEqualTo(Options.UNBOUNDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1280x720", "1280X720", " 1280 x 720 ", "1280×720"})
    void readsASizeAsPeopleTypeIt(String text) {
        assertThat(Options.parse("--size", text).size).isEqualTo(new Size(1280, 720));
    }

    @ParameterizedTest
    @ValueSource(strings = {"12.5", "12.5%", "+12.5 %"})
    void readsAPercentageAsPeopleTypeIt(String text) {
        assertThat(Options.parse("--slow-shadow", text).extraShadowPercent).isEqualTo(12.5);
    }

    @Test
    void aPresentHitchOpensAWindow() {
        assertThat(Options.parse("--hitch", "Present").window).isTrue();
    }

    @Test
    void theBenchmarkEndsByItself() {
        assertThat(Options.parse("--scene", "linkedlist").frames).isEqualTo(60);
        assertThat(Options.parse("--scene=linkedlist", "--iterations=7").frames).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "--frames 0 | from 1 up, not '0'",
                "--frames -3 | from 1 up, not '-3'",
                "--frames 99999999999999999999 | '99999999999999999999'",
                "--frames | Missing required parameter",
                "--size 800 | such as 1280x720",
                "--size 0x10 | from 1 to 8192, not '0x10'",
                "--size 8193x10 | from 1 to 8192, not '8193x10'",
                "--hitch disk | [pass, gc, pipeline, present, cpu], not 'disk'",
                "--iterations 5 | needs --scene linkedlist",
                "--scene teapot | [arena, linkedlist], not 'teapot'",
                "--slow-shadow NaN | a percentage from 0 to 10000",
                "--scene linkedlist --window | --window does not go with --scene linkedlist",
                "--screenshot no-such-folder/a.png | there is no folder",
                "--screenshot . | it is a folder",
                "--windw | Unknown option: '--windw'"
            })
    void namesWhatIsWrongInOneLine(String arguments, String cause) {
        assertThatThrownBy(() -> Options.parse(arguments.split(" ")))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }
}
