package io.gpupass.timing.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.model.CpuReport;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.Raw;
import io.gpupass.timing.Rig;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuProfileTest {
    /** The frames are methods of one class, each with its line, innermost first. */
    private static CpuShare share(long ns, String call, String... frames) {
        List<JavaFrame> stack = Arrays.stream(frames)
                .map(frame -> frame.split(":", -1))
                .map(it -> new JavaFrame("a.Game", it[0], "Game.java", Integer.parseInt(it[1])))
                .toList();
        return new CpuShare(new Activity(new JavaStack(stack), call), ns, 1);
    }

    /** Divides one frame of 1,000 ms. */
    private static CpuReport report(CpuShare... shares) {
        Rig rig = new Rig();
        Raw raw = Raw.plain(1);
        raw.frame.wallNs = 1_000_000_000;
        rig.add(raw);
        return new CpuProfile(rig.ledger.totals().report(), List.of(shares)).report();
    }

    @ParameterizedTest
    @CsvSource({
        "a.Game.think, '', JAVA",
        "java.util.zip.Inflater.inflateBytesBytes a.Game.load, '', JAVA",
        "java.lang.Thread.sleepNanos0 java.lang.Thread.sleep a.Game.limit, sleep, WAITING",
        "jdk.internal.misc.Unsafe.park a.Game.await, wait, WAITING",
        "org.lwjgl.opengl.GL11C.nglReadPixels org.lwjgl.opengl.GL11.glReadPixels a.Game.pick, glReadPixels, DRIVER",
        "org.lwjgl.system.JNI.callPI org.lwjgl.vulkan.VK10.vkQueueWaitIdle a.Game.upload, vkQueueWaitIdle, WAITING",
        "org.lwjgl.vulkan.VK10.nvkQueueSubmit a.Game.draw, vkQueueSubmit, DRIVER",
        "org.lwjgl.system.JNI.invokeV org.lwjgl.glfw.GLFW.glfwWaitEvents a.Game.idle, glfwWaitEvents, WAITING",
        "a.Game.onKey org.lwjgl.glfw.GLFW.glfwWaitEvents a.Game.idle, '', JAVA",
        "io.gpupass.boot.PrivateLoader.findClass org.lwjgl.opengl.GL11C.glClear a.Game.draw, glClear, DRIVER",
        "a.Game.glDrawAll, '', JAVA"
    })
    void theTopOfAStackSaysWhatTheThreadDoes(String frames, String call, Activity.Part part) {
        StackTraceElement[] stack = Arrays.stream(frames.split(" ", -1))
                .map(name -> new StackTraceElement(
                        name.substring(0, name.lastIndexOf('.')), name.substring(name.lastIndexOf('.') + 1), null, -2))
                .toArray(StackTraceElement[]::new);
        Activity activity = Activity.of(stack, false);
        assertThat(activity.call()).isEqualTo(call);
        assertThat(activity.part()).isEqualTo(part);
    }

    @Test
    void aSharedHelperIsPassedOverButNoLineThreadOrRareCallerRenamesAMethod() {
        CpuReport report = report(
                share(300, "", "spin:1", "think:2", "main:9"),
                share(200, "", "spin:1", "animate:3", "main:9"),
                share(150, "glDrawArrays", "draw:4", "main:9"),
                share(240, "glDrawArrays", "draw:3", "run:8"),
                share(10, "glDrawArrays", "draw:4", "splash:5", "main:7"),
                share(100, "sleep", "limit:6", "main:9"));

        assertThat(report.entries())
                .extracting(CpuReport.Entry::label, CpuReport.Entry::totalMs)
                .containsExactly(
                        tuple("Game.draw>glDrawArrays", 400.0),
                        tuple("Game.think", 300.0),
                        tuple("Game.animate", 200.0),
                        tuple("Game.limit>sleep", 100.0));
        assertThat(List.of(report.javaMs(), report.driverMs(), report.waitingMs()))
                .containsExactly(500.0, 400.0, 100.0);
        assertThat(report.entries().get(1).stack())
                .containsExactly("a.Game.think(Game.java:2)", "a.Game.main(Game.java:9)");
    }

    @Test
    void beyondTheLimitAStackLosesItsCallersButNoTime() {
        CpuSums sums = new CpuSums();
        for (int line = 0; line < CpuSums.MAX_STACKS + 100; line++) {
            sums.add(share(1, "", "draw:1", "main:" + line));
        }
        assertThat(sums.shares())
                .hasSize(CpuSums.MAX_STACKS + 1)
                .filteredOn(share -> share.activity().stack().frames().size() == 1)
                .extracting(CpuShare::ns)
                .containsExactly(100L);
    }
}
