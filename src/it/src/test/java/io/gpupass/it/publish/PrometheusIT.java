package io.gpupass.it.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.harness.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

class PrometheusIT {
    private static final Path EXPORTER = Built.TARGET.resolve("exporter/jmx_prometheus_javaagent.jar");
    private static final Path RULES = Built.ROOT.resolve("docs/prometheus.yaml");
    private static final String LOOPBACK = "127.0.0.1";

    @Test
    void theRealExporterGivesSeriesPerLabelInBaseUnits() throws IOException {
        String address = LOOPBACK + ":" + freePort();
        Output output;
        String page;
        try (Running host = Fork.host(Scraped.class)
                .options("stats=on,memory=on,interval=10")
                .jvm("-javaagent:" + EXPORTER + "=" + address + ":" + RULES)
                .start()) {
            host.await("idle=true");
            URI uri = URI.create("http://" + address + "/metrics");
            try (InputStream in = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                page = new String(in.readAllBytes(), UTF_8);
            }
            output = host.finish();
        }
        Map<String, Double> series = page.lines()
                .filter(line -> line.startsWith("gpupass_"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
        Report totals = output.totals("idle");
        String odd = Scraped.ODD_LABEL.replace("\\", "\\\\").replace("\"", "\\\"");
        assertThat(series)
                .containsEntry("gpupass_frames_total", 20.0)
                .containsEntry("gpupass_dropped_frames_total", 0.0)
                .containsEntry("gpupass_pass_runs_total{pass=\"shadow\"}", 40.0)
                .containsEntry("gpupass_pass_runs_total{pass=\"" + odd + "\"}", 20.0)
                .containsEntry("gpupass_pass_runs_total{device=\"2\",pass=\"shadow\"}", 20.0)
                .containsEntry("gpupass_pass_vertex_invocations_total{pass=\"shadow\"}", 120.0)
                .containsEntry("gpupass_pass_vertex_invocations_total{device=\"2\",pass=\"shadow\"}", 60.0);
        assertThat(series.get("gpupass_pass_seconds_total{pass=\"shadow\"}"))
                .isCloseTo(totals.entry("shadow").totalMs() / 1e3, within(1e-12));
        assertThat(series.get("gpupass_pass_p99_seconds{pass=\"shadow\"}"))
                .isCloseTo(totals.entry("shadow").number("p99Ms") / 1e3, within(1e-12));
        assertThat(series.get("gpupass_span_seconds_total")).isCloseTo(totals.number("spanMs") / 1e3, within(1e-12));

        CompositeData memory = (CompositeData) output.bean("idle").get("Memory");
        assertThat(series.get("gpupass_memory_live_bytes")).isPositive().isEqualTo((double)
                (Long) memory.get("liveBytes"));
        String documented = Files.readString(Built.ROOT.resolve("docs/live.md"));
        assertThat(series.keySet().stream()
                        .map(key -> key.replaceFirst("\\{.*", ""))
                        .collect(Collectors.toSet()))
                .isEqualTo(Pattern.compile("gpupass_\\w+")
                        .matcher(documented)
                        .results()
                        .map(it -> it.group())
                        .collect(Collectors.toSet()));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
