package io.gpupass.analysis.page;

import io.gpupass.analysis.Resources;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.compare.Runs;
import io.gpupass.analysis.findings.Findings;
import io.gpupass.analysis.read.RecordedDevice;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code report}: one HTML file that holds its data, style and scripts. */
public final class ReportPage {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private final PageFrames frames;
    private final Summary summary;
    private final Findings findings;

    /** Reads the device's frames, once for both the findings and the page. */
    public ReportPage(RecordedDevice device) throws IOException {
        frames = new PageFrames(device);
        summary = Summary.of(device, frames::add);
        findings = Findings.of(summary);
    }

    public Findings findings() {
        return findings;
    }

    /** Call this once. With {@code base}, the page also shows what changed since its earlier run. */
    public void write(@Nullable Runs base, Writer out) throws IOException {
        String packed = frames.finish();
        String html = resources("report.html");
        String uPlot = resources(UPLOT + "dist/uPlot.iife.min.js") + "export default uPlot;";
        Map<String, String> pieces = Map.of(
                "styles", resources(UPLOT + "dist/uPlot.min.css", "report.css", "charts.css", "rows.css"),
                "licence", resources(UPLOT + "LICENSE"),
                "modules", PageModules.importMap(html, Map.of("uplot", uPlot)),
                "frames", packed,
                "run", PageJson.of(summary, findings, frames, base));
        // The template is split before anything is filled in, so a label that contains @@ is not taken for a marker.
        String[] template = html.split("@@", -1);
        for (int i = 0; i < template.length; i++) {
            out.write(i % 2 == 0 ? template[i] : Objects.requireNonNull(pieces.get(template[i])));
        }
    }

    private static String resources(String... names) throws IOException {
        return Resources.read(ReportPage.class, names);
    }
}
