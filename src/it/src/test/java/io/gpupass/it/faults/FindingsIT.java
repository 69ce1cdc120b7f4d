package io.gpupass.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With {@code run} and no option, the first finding names the line at which a fault was planted. */
@Alone
class FindingsIT {
    /** The method with each fault, and words that only a finding of that kind has. */
    private static final Map<Fault, List<String>> EXPECTED = Map.of(
            Fault.PASS, List.of("drawGlow", "Try a smaller target than 128x128"),
            Fault.DRAW, List.of("drawWater", "a simpler mesh"),
            Fault.JAVA, List.of("findPaths", "in Java."),
            Fault.DRAWS, List.of("drawBullets", " for 12,000 draws of 2 "),
            Fault.STALL, List.of("pick", "Do not wait for the GPU"),
            Fault.UPLOAD, List.of("updateMap", "a frame uploads 738.2 MB"),
            Fault.STUTTER, List.of("loadChunk", "stutters of up to"),
            Fault.SHADERS, List.of("makeEffect", "Shaders compiled in mid-run"),
            Fault.LEAK, List.of("makeLabel", " leaks: "));

    @ParameterizedTest
    @EnumSource
    void inLibGdx(Fault fault, @TempDir Path folder) {
        Fork fork = run(folder, "GdxFaults", Built.TARGET.resolve("engines"), fault)
                .withDisplay()
                .env("LIBGL_ALWAYS_SOFTWARE", "1")
                .env("GALLIUM_DRIVER", "llvmpipe");
        check(fork.run(), "GdxFaults", fault);
    }

    @ParameterizedTest
    @EnumSource
    void inVulkan(Fault fault, @TempDir Path folder) {
        check(run(folder, "VulkanFaults", Built.HOST_LIB, fault).run(), "VulkanFaults", fault);
    }

    private static Fork run(Path folder, String program, Path jars, Fault fault) {
        return Fork.cli("run", "-o", folder.toString(), "--")
                .args(Java.CURRENT.home().resolve("bin/java").toString(), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
                .args("-Xmn200m", "-XX:MetaspaceSize=200m") // No collection makes a stutter of its own.
                .args("-cp", Built.HOST_CLASSES + ":" + jars + "/*", "io.gpupass.it.faults." + program, fault.name());
    }

    private static void check(Output output, String program, Fault fault) {
        List<String> expected = EXPECTED.get(fault);
        List<String> first =
                output.stderr().lines().filter(line -> line.startsWith("1. ")).toList();
        if (expected == null) {
            assertThat(first).as("%s", output).isEmpty();
            assertThat(output.stderr()).contains("No findings.", "keeps a pace of", "the GPU has room for");
        } else {
            String site = program + "." + expected.get(0) + "(" + program + ".java:" + output.fact("line") + ")";
            assertThat(first).as("%s", output).singleElement().asString().contains(site, expected.get(1));
        }
    }
}
