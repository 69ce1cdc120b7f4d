package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.analysis.read.RecordedCpu;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedStacksTest {
    @Test
    void oddFramesKeepTheirNamesAndLines(@TempDir Path folder) throws IOException {
        JavaStack stack = new JavaStack(List.of(
                new JavaFrame("game.Obfuscated", "a", "", 7),
                new JavaFrame("game.Script", "two\nlines", "tab\t.groovy", 5),
                new JavaFrame("game.MainKt", "main", "Main (1).kt", 3)));
        String file = Made.write(folder.resolve("odd.jfr"), made -> {
            made.labels.name(0, "main");
            made.frameOf(MS);
            made.recorder.cpuShares(made.number, List.of(new CpuShare(new Activity(stack, ""), MS, 1)));
        });
        assertThat(Ran.command("flame", file, "--of", "cpu", "--lines", "--format", "collapsed", "-o", "-")
                        .fine()
                        .lines())
                .containsExactly("Main.main:3;Script.two?lines:5;Obfuscated.a:7 10000000");
    }

    @Test
    void aSiteKeepsTheParenthesesOfItsFile() {
        assertThat(RecordedCpu.site("game.MainKt.main(Main (1).kt:3)")).isEqualTo("Main.main(Main (1).kt:3)");
    }
}
