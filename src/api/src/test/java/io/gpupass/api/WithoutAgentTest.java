package io.gpupass.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.StandardMBean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WithoutAgentTest {
    /** An agent that lacks most of what the library asks for. */
    public interface OldMXBean {
        String getStatus();
    }

    static List<Timings> thisJvmAndAnother() {
        return List.of(GpuPass.timings(), GpuPass.timings(MBeanServerFactory.newMBeanServer()));
    }

    @ParameterizedTest
    @MethodSource("thisJvmAndAnother")
    void resultsAreEmptyAndCommandsDoNothing(Timings timings) {
        timings.setEnabled(true);
        timings.endFrame();
        timings.reset();
        timings.onReport(report -> {}).close();

        assertThat(timings.isTiming()).isFalse();
        assertThat(timings.flush(Duration.ofSeconds(Long.MAX_VALUE))).isFalse();
        assertThat(List.of(timings.report(), timings.currentReport(), timings.totals()))
                .allMatch(report -> report.frames() == 0 && report.entries().isEmpty());
        assertThat(timings.smoothed().entries()).isEmpty();
        assertThat(timings.lastFrame()).isEmpty();
        assertThat(timings.framesSince(0)).isEmpty();
        assertThat(timings.lastHitch()).isEmpty();
        assertThat(timings.cpu().entries()).isEmpty();
        assertThat(timings.flame()).isEmpty();
        assertThat(timings.status()).contains("not running");
    }

    @ParameterizedTest
    @MethodSource("thisJvmAndAnother")
    void measureFailsWithTheCommandLineAndRunsNothing(Timings timings) {
        AtomicBoolean ran = new AtomicBoolean();
        assertThatIllegalStateException()
                .isThrownBy(() -> timings.measure(() -> ran.set(true)))
                .withMessageContaining("GPU_PASS_TIMING=1 java -javaagent:gpupass.jar");
        assertThat(ran).isFalse();
    }

    @Test
    void anOlderAgentCountsAsNoneAndIsNamedAsTheCause() throws Exception {
        MBeanServer server = MBeanServerFactory.newMBeanServer();
        OldMXBean old = () -> "Timing";
        server.registerMBean(new StandardMBean(old, OldMXBean.class, true), Beans.MAIN);
        Timings timings = GpuPass.timings(server);

        assertThat(timings.isTiming()).isFalse();
        assertThat(timings.status()).contains("Use the agent that came with this library");
        assertThatIllegalStateException()
                .isThrownBy(() -> timings.measure(() -> {}))
                .withMessageContaining("Use the agent that came with this library");
    }
}
