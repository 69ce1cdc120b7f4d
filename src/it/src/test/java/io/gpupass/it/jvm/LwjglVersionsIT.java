package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.jvm.portable.Portable;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One jar serves every LWJGL from 3.2.3 on. */
class LwjglVersionsIT {
    @ParameterizedTest
    @EnumSource(names = "TOO_OLD", mode = EnumSource.Mode.EXCLUDE)
    void everyKindOfPassIsTimedAndCounted(Lwjgl lwjgl) {
        Output output = lwjgl.fork(Watched.class)
                .options(Lwjgl.INTERVAL + ",stats=on,draws=on")
                .run();

        assertThat(output.fact("lwjgl")).startsWith(lwjgl.version);
        Lwjgl.assertTimed(output);
        Report totals = output.totals("end").assertExactly(Portable.FRAMES, Lwjgl.PASSES);
        assertThat(totals.entries().stream().collect(Collectors.toMap(Report.Entry::label, it -> it.text("kind"))))
                .isEqualTo(Map.of("upload", "transfer", "simulate", "compute", "draw", "render"));
        assertThat(totals.entry("simulate").statistics())
                .as("%s", output)
                .containsEntry("computeInvocations", 64L * Portable.GROUPS * Portable.FRAMES);
        assertThat((String) output.bean("end").get("Flame")).containsPattern("(?m)^simulate;.+;[0-9a-f]{6} from ");
        assertThat(output.fact("java.lang open")).isEqualTo("false");
        assertThat(Lwjgl.foreignLines(output)).isEmpty();
    }

    @Test
    void anOlderOneIsRefusedInOneMessage() {
        Output output = Lwjgl.TOO_OLD.fork(Portable.class).run();

        Lwjgl.assertRanNormally(output);
        // A host that is slow to reach Vulkan is told so, whatever its LWJGL.
        assertThat(output.stderr().lines().filter(line -> !line.contains("No Vulkan device yet")))
                .singleElement()
                .asString()
                .startsWith("[GPU-PASS] ")
                .contains("LWJGL 3.2.3 or a later", "this is LWJGL 3.2.2");
    }

    /** Without the layer, which never gives out a handle twice. */
    @Test
    void aNameGoesWithTheImageThatVmaDestroys() {
        Output output = Fork.host(VmaImages.class).withoutValidation().run();

        assertThat(Integer.parseInt(output.fact("reused")))
                .as("handles used again")
                .isPositive();
        Report totals = output.totals("end");
        assertThat(totals.passes()).containsEntry("atlas", VmaImages.FRAMES / 2L);
        assertThat(totals.passes().values().stream().mapToLong(Long::longValue).sum())
                .isEqualTo(VmaImages.FRAMES);
    }
}
