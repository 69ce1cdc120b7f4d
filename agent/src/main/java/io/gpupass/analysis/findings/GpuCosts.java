package io.gpupass.analysis.findings;

import static io.gpupass.analysis.findings.SlowFrames.ms;

import io.gpupass.analysis.findings.Finding.Evidence;
import io.gpupass.analysis.findings.Finding.Kind;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedCpu;
import io.gpupass.model.Calls;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawReport;
import io.gpupass.model.Report;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.timing.draws.DrawPath;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.draws.DrawProfile.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the passes and draws that take a tenth of the frame on the GPU. */
final class GpuCosts {
    /** Fewer uploaded bytes in a frame cannot explain a costly transfer. */
    private static final double MIN_UPLOAD_BYTES = 1e5;

    /** A run of a pass with fewer vertices spends its time on pixels. */
    private static final int MANY_VERTICES = 20_000;

    /** Some draws, and the stack of the costliest from its site outwards. The tag may be empty. */
    private record Drawn(DrawReport.Entry entry, String tag, List<String> stack, List<Slice> slices) {
        String name() {
            return tag.isEmpty() ? Evidence.boxOf(stack) : entry.label();
        }

        Drawn plus(Drawn less) {
            List<Slice> both =
                    Stream.concat(slices.stream(), less.slices.stream()).toList();
            return new Drawn(entry.plus(less.entry), tag, stack, both);
        }

        Drawn at(List<String> site) {
            return new Drawn(entry, tag, site, slices);
        }
    }

    private final SlowFrames slow;
    private final DrawReport draws;

    /** A site tells a draw from the others of its pass or, if there are none, from those of all passes. */
    private final Map<String, SiteDepths> ofPass = new HashMap<>();

    private final SiteDepths ofAllPasses;

    GpuCosts(SlowFrames slow) {
        this.slow = slow;
        draws = slow.draws().report();
        List<DrawProfile.Stack> stacks = slow.stacksWithLines();
        ofAllPasses = depthsOf(stacks);
        for (List<DrawProfile.Stack> pass : SiteDepths.groups(stacks, DrawProfile.Stack::pass)) {
            if (pass.stream().map(stack -> stack.path().places()).distinct().count() > 1) {
                ofPass.put(pass.get(0).pass(), depthsOf(pass));
            }
        }
    }

    static SiteDepths depthsOf(List<DrawProfile.Stack> stacks) {
        return new SiteDepths(
                stacks.stream().map(stack -> stackOf(stack.path())).toList());
    }

    List<Finding> find() {
        Map<String, Double> passMs = slow.means().passMs();
        List<Finding> found = new ArrayList<>();
        for (Report.Entry pass : slow.summary().report().entries()) {
            double ms = passMs.getOrDefault(pass.label(), 0.0);
            if (slow.isCostly(ms)) {
                found.addAll(inPass(pass, ms));
            }
        }
        return found;
    }

    /** Names the costly draws of a pass, and the pass too unless they explain half of it. */
    private List<Finding> inPass(Report.Entry pass, double ms) {
        Map<String, List<Slice>> slices = slow.draws().slicesByEntry(pass);
        double scale = ms / pass.totalMs();
        SiteDepths depths = ofPass.getOrDefault(pass.label(), ofAllPasses);
        List<Drawn> entries = entriesOf(pass)
                .filter(entry -> entry.samples() > 0)
                .map(entry -> drawn(entry, slices.getOrDefault(entry.label(), List.of()), depths))
                .filter(drawn -> !drawn.stack.isEmpty())
                .toList();
        // One method has an entry for each of its pipelines.
        List<Drawn> costly = SiteDepths.groups(entries, Drawn::name).stream()
                .map(alike -> alike.stream().reduce(Drawn::plus).orElseThrow())
                .filter(drawn -> slow.isCostly(scale * drawn.entry.totalMs()))
                .flatMap(drawn -> byLine(drawn, scale, depths).stream())
                .toList();
        if (costly.size() == 1 && pass.draws() + pass.dispatches() <= pass.passes()) {
            return List.of(ofPass(pass, ms, costly.get(0).stack));
        }
        List<Finding> found = new ArrayList<>();
        costly.forEach(drawn -> found.add(ofDraws(pass, drawn, scale * drawn.entry.totalMs())));
        if (costly.stream().mapToDouble(drawn -> drawn.entry.totalMs()).sum() < pass.totalMs() / 2) {
            found.add(ofPass(
                    pass, ms, pass.callSite().isEmpty() ? List.of() : List.of(RecordedCpu.site(pass.callSite()))));
        }
        return found;
    }

    private Stream<DrawReport.Entry> entriesOf(Report.Entry pass) {
        return draws.passes().stream()
                .filter(sampled -> sampled.label().equals(pass.label()))
                .flatMap(sampled -> sampled.entries().stream());
    }

    /** A method may have draws at several lines. Returns the costly lines, or else the method without a line. */
    private List<Drawn> byLine(Drawn whole, double scale, SiteDepths depths) {
        Function<Slice, Object> site =
                slice -> sites(slice.path(), depths).stream().findFirst();
        List<Drawn> lines = SiteDepths.groups(whole.slices, site).stream()
                .map(line -> drawn(sum(whole.entry.label(), line), line, depths))
                .filter(line -> !line.stack.isEmpty())
                .sorted(Comparator.comparingDouble(line -> -line.entry.totalMs()))
                .toList();
        Drawn most = lines.get(0);
        if (!whole.tag.isEmpty()) {
            return List.of(whole.at(most.stack));
        }
        List<Drawn> costly = lines.stream()
                .filter(line -> slow.isCostly(scale * line.entry.totalMs()))
                .toList();
        List<String> withoutLine = Stream.concat(
                        Stream.of(whole.name()), most.stack.stream().skip(1))
                .toList();
        return costly.isEmpty() ? List.of(whole.at(withoutLine)) : costly;
    }

    private static Drawn drawn(DrawReport.Entry entry, List<Slice> slices, SiteDepths depths) {
        DrawPath path =
                Collections.max(slices, Comparator.comparingDouble(Slice::ms)).path();
        return new Drawn(entry, path.tag(), sites(path, depths), slices);
    }

    private static DrawReport.Entry sum(String label, List<Slice> slices) {
        DrawCounts counts = slices.stream().map(Slice::counts).reduce(DrawCounts.NONE, DrawCounts::plus);
        return DrawReport.Entry.of(label, slices.stream().mapToDouble(Slice::ms).sum(), 0, counts);
    }

    private Finding ofPass(Report.Entry pass, double ms, List<String> stack) {
        Calls calls = slow.means().calls();
        double uploadedBytes = (double) calls.uploadedBytes() / (double) Math.max(1, calls.frames());
        // OpenGL's uploads are no passes.
        boolean upload = pass.kind().equals("transfer")
                && slow.summary().report().api().equals(DeviceInfo.DEFAULT_API)
                && uploadedBytes >= MIN_UPLOAD_BYTES;
        long runs = Math.round(slow.means().runsOf(pass.label()));
        String text = "The " + pass.kind() + " pass \"" + pass.label() + "\""
                + (stack.isEmpty() ? "" : " at " + stack.get(0)) + " takes " + ms(ms) + " of the GPU"
                + (runs > 1 ? " for " + Printed.count(runs) + " runs" : "") + inSomeFrames(pass) + fragments(pass)
                + (upload ? Advice.uploaded(calls) + ". " + Advice.UPLOAD : ". " + advice(pass));
        Evidence evidence = new Evidence(pass.label(), 0, FlameKind.GPU, "");
        return new Finding(upload ? Kind.UPLOAD : Kind.PASS, stack, text, evidence, slow.cost(ms));
    }

    /** The figures are means over all slow frames, so they understate a frame that has a rarer pass. */
    private String inSomeFrames(Report.Entry pass) {
        double runs = slow.means().runsOf(pass.label());
        return runs < SlowFrames.NEARLY_ALL
                ? " (a mean: the pass is in " + Printed.decimal(100 * runs, 0) + "% of these frames)"
                : "";
    }

    private String advice(Report.Entry pass) {
        if (!pass.kind().equals("render")) {
            return "Give it less work, or run it less often.";
        }
        double inFrame =
                entriesOf(pass).mapToDouble(DrawReport.Entry::vertices).sum() / (double) Math.max(1, draws.frames());
        long vertices = Math.round(inFrame * (double) slow.summary().report().frames() / (double) pass.passes());
        return (vertices < MANY_VERTICES
                        ? "Try"
                        : "A run draws " + Printed.count(vertices) + " vertices. Try simpler meshes,")
                + " a smaller target" + (pass.width() > 0 ? " than " + pass.width() + "x" + pass.height() : "")
                + " or a cheaper shader, or run it less often.";
    }

    /** Returns what {@code stats=on} adds. */
    private static String fragments(Report.Entry pass) {
        long fragments = pass.statistics().getOrDefault("fragmentInvocations", 0L);
        double pixels = (double) pass.statisticsPasses() * pass.width() * pass.height();
        return fragments == 0 || pixels == 0
                ? ""
                : "; the pass shades " + Printed.decimal((double) fragments / pixels, 1) + " fragments for each pixel";
    }

    private Finding ofDraws(Report.Entry pass, Drawn drawn, double ms) {
        DrawReport.Entry entry = drawn.entry;
        List<String> stack = drawn.stack;
        String site = stack.get(0);
        double count = slow.drawsPerSampled() * (double) entry.draws() / (double) draws.frames();
        boolean many = SlowFrames.areTooMany(count, ms);
        boolean render = pass.kind().equals("render");
        String text = (drawn.tag.isEmpty() ? site : "\"" + entry.label() + "\", from " + site + ",") + " takes "
                + ms(ms) + " of the GPU in the pass \"" + pass.label() + "\""
                + (render && Math.round(count) > 1 ? slow.counted(count, draws, entry) : "") + inSomeFrames(pass)
                + fragments(pass) + ". "
                + (!render ? advice(pass) : many ? Advice.ofDraws(entry, draws.api()) : Advice.DRAW);
        String box = drawn.tag.isEmpty() ? Evidence.boxOf(stack) : drawn.tag;
        Evidence evidence = new Evidence(pass.label(), 0, FlameKind.GPU, box);
        return new Finding(many ? Kind.DRAWS : Kind.DRAW, stack, text, evidence, slow.cost(ms));
    }

    static List<String> sites(DrawPath path, SiteDepths depths) {
        JavaStack stack = stackOf(path);
        return stack.frames().stream()
                .skip(depths.depth(stack))
                // Draws that a batch took from several lines have none.
                .map(frame -> frame.file().isEmpty() ? frame.title() : frame.site())
                .toList();
    }

    private static JavaStack stackOf(DrawPath path) {
        int last = path.methods().size() - 1;
        return RecordedCpu.stack(IntStream.rangeClosed(0, last)
                .mapToObj(
                        i -> path.methods().get(last - i) + "(" + path.places().get(last - i) + ")")
                .toList());
    }
}
