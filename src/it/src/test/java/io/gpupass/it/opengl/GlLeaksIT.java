package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaks in real engines lead to the game's own line. */
class GlLeaksIT {
    @ParameterizedTest
    @CsvSource({"GdxResizes, resize", "JmePosters, changePoster"})
    void aLeakLeadsToTheGamesLine(String game, String method) {
        Output output = run(game, "leak", 700);

        String site = game + "." + method + "(" + game + ".java:" + output.fact("line") + ")";
        assertThat(output.lines("[GPU-GROWTH"))
                .as("%s", output)
                .singleElement()
                .asString()
                .containsPattern(
                        "^\\[GPU-GROWTH f#\\d+] \\Q" + site + "\\E [\\d.]+MB in \\d+ \\w+s, \\+[\\d.]+KB/frame");
        assertThat(output.messages().stream().dropWhile(line -> !line.equals("Still growing:")))
                .as("%s", output)
                .anyMatch(line -> line.endsWith("textures  " + site));
    }

    @ParameterizedTest
    @ValueSource(strings = {"GdxResizes", "JmePosters"})
    void withoutTheLeakNoneIsReported(String game) {
        Output output = run(game, "tidy", 1_200);

        assertThat(output.lines("[GPU-MEMORY f#1200]"))
                .as("%s", output)
                .singleElement()
                .asString()
                .doesNotContain(" objects=0 ");
        assertThat(output.lines("[GPU-GROWTH")).isEmpty();
        assertThat(output.messages("The largest sites|growing|never freed")).containsExactly("The largest sites:");
    }

    private static Output run(String game, String manner, int frames) {
        Fork fork = Fork.java("-cp", GlForks.classPath("engines", "*.jar"), "io.gpupass.it.opengl.engines." + game);
        return GlForks.onLlvmpipe(fork.args(manner, Integer.toString(frames)))
                .withDisplay()
                .options("memory=on,interval=300")
                .run();
    }
}
