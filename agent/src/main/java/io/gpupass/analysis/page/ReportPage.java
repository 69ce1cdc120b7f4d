package io.gpupass.analysis.page;

import io.gpupass.analysis.Resources;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.compare.Runs;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code report}: one HTML file that holds its data, style and scripts. */
public final class ReportPage {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private ReportPage() {}

    /** With {@code base}, the page also shows what changed since its earlier run. */
    public static void write(RecordedRun run, RecordedDevice device, @Nullable Runs base, Writer out)
            throws IOException {
        PageFrames frames = new PageFrames(device);
        Summary summary = Summary.of(run, device, frames);
        String packed = frames.finish();
        String html = resources("report.html");
        String uPlot = resources(UPLOT + "dist/uPlot.iife.min.js") + "export default uPlot;";
        Map<String, String> pieces = Map.of(
                "styles", resources(UPLOT + "dist/uPlot.min.css", "report.css", "charts.css", "rows.css"),
                "licence", resources(UPLOT + "LICENSE"),
                "modules", PageModules.importMap(html, Map.of("uplot", uPlot)),
                "frames", packed,
                "run", PageJson.of(run, summary, frames, base));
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
