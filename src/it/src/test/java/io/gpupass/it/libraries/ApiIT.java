package io.gpupass.it.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.tools.attach.VirtualMachine;
import io.gpupass.api.GpuPass;
import io.gpupass.api.Measurement;
import io.gpupass.api.Report;
import io.gpupass.api.Subscription;
import io.gpupass.api.Timings;
import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.io.UncheckedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** gpupass-api, as a named module in a program with the agent, and from this JVM through JMX. */
class ApiIT {
    private static Output output;
    private static Timings remote;
    private static Report remoteTotals;
    private static Report remoteWindow;
    private static Measurement remoteMeasurement;

    @BeforeAll
    static void fork() throws Exception {
        try (Running running = Fork.java("-cp", System.getProperty("java.class.path"), ApiUser.class.getName())
                .jvm("-p", Built.ROOT.resolve("src/api/target/gpupass-api.jar").toString())
                .jvm("--add-modules", "ALL-DEFAULT,io.gpupass.api")
                .options("interval=5,stats=on,draws=on,cpu=on")
                .start()) {
            running.await("ready=");
            readFromOutside(running);
            output = running.finish();
        }
    }

    @SuppressWarnings("BanJNDI") // The address is that of our own child.
    private static void readFromOutside(Running running) throws Exception {
        VirtualMachine jvm = VirtualMachine.attach(Long.toString(running.pid()));
        String address = jvm.startLocalManagementAgent();
        jvm.detach();
        BlockingQueue<Report> heard = new LinkedBlockingQueue<>();
        try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(address))) {
            remote = GpuPass.timings(connector.getMBeanServerConnection());
            remoteTotals = remote.totals();
            try (Subscription subscription = remote.onReport(heard::add)) {
                remoteMeasurement = remote.measure(() -> {
                    running.send("");
                    running.await("drawn=");
                });
                remoteWindow = heard.poll(30, TimeUnit.SECONDS);
            }
        }
    }

    @Test
    void theFirstCallFindsTheAgentBeforeThereIsADevice() {
        assertThat(output.fact("module")).isEqualTo("io.gpupass.api");
        assertThat(output.fact("servers after a read")).isEqualTo("0");
        assertThat(output.fact("timing at once")).isEqualTo("true");
        assertThat(output.fact("no device")).isEqualTo("complete dropped=0 {}");
        assertThat(output.fact("paused")).isEqualTo("false");
    }

    @Test
    void measureGivesExactlyItsOwnWorkEveryTime() {
        assertThat(output.fact("measured")).isEqualTo("[complete dropped=0 {cull=10}, complete dropped=0 {upload=2}]");
        assertThat(output.fact("counts")).isEqualTo("[compute, 8, 512]");
        assertThat(output.fact("burst")).isEqualTo("complete dropped=0 {many=1400, shadow map=1}");
    }

    @Test
    void aPassKeepsItsNameThroughMeasurementsWithNoFrameEndBetweenThem() {
        assertThat(output.fact("no frame end")).isEqualTo("[complete dropped=0 {Workshop.unlabelled=1}]");
    }

    @Test
    void measureSaysWhatIsMissing() {
        assertThat(output.fact("too many")).isEqualTo("incomplete dropped=4 {many=256}");
        assertThat(output.fact("blocked")).isEqualTo("incomplete dropped=0 {}");
    }

    @Test
    void anExceptionOfTheWorkPassesThroughAndEndsItsMeasurement() {
        assertThat(output.fact("thrown")).isEqualTo("[the work's own fault]");
        assertThat(output.fact("around failures")).isEqualTo("complete dropped=0 {shadow map=1}");
    }

    @Test
    void aListenerHearsEachWindowOnceUntilItIsClosed() {
        assertThat(output.fact("heard")).isEqualTo("frames=5 {shadow map=5} frames=5 {shadow map=5}");
        assertThat(output.fact("heard later")).isEqualTo("frames=5 {shadow map=5} 0");
        assertThat(output.stderr()).contains("A listener for GPU reports failed", "the listener's own fault");
    }

    @Test
    void aSecondDeviceIsMeasuredWithTheFirstAndReadApart() {
        assertThat(output.fact("absent device")).isEqualTo("No device 2 is being timed.");
        assertThat(output.fact("two devices")).isEqualTo("complete dropped=0 {shadow map=6} on 2");
        assertThat(output.fact("second device")).isEqualTo("frames=5 {shadow map=5} 2");
    }

    @Test
    void everyResultComesAsARecord() {
        assertThat(output.fact("flushed")).isEqualTo("true");
        assertThat(output.fact("totals")).isEqualTo("frames=7 {cull=7, shadow map=21}");
        assertThat(output.fact("api")).isEqualTo("vulkan");
        assertThat(output.fact("windows")).isEqualTo("5 0");
        assertThat(output.fact("last frame")).isEqualTo("[cull, shadow map, shadow map, shadow map]");
        assertThat(output.fact("frames since")).isEqualTo("[-2, -1, 0]");
        assertThat(output.fact("smoothed")).isEqualTo("[cull, shadow map]");
        assertThat(output.fact("hitch")).startsWith("cpu " + ApiUser.class.getName() + ".endFramesAndRead(");
        assertThat(output.fact("cpu")).contains("ApiUser.endFramesAndRead");
        assertThat(Double.parseDouble(output.fact("flame share"))).isBetween(0.99, 1.01);
    }

    @Test
    void anotherJvmIsReadMeasuredAndHeard() {
        assertThat(ApiUser.describe(remoteTotals)).isEqualTo(output.fact("totals"));
        assertThat(ApiUser.describe(remoteMeasurement)).isEqualTo("complete dropped=0 {cull=5, shadow map=15}");
        assertThat(ApiUser.describe(remoteWindow)).isEqualTo("frames=5 {cull=5, shadow map=15}");
    }

    @Test
    void aBrokenConnectionIsNoEmptyReport() {
        assertThatThrownBy(remote::totals).isInstanceOf(UncheckedIOException.class);
    }
}
