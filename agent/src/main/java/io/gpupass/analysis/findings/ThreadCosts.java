package io.gpupass.analysis.findings;

import static io.gpupass.analysis.findings.SlowFrames.ms;

import io.gpupass.analysis.findings.Finding.Evidence;
import io.gpupass.analysis.findings.Finding.Kind;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.model.Calls;
import io.gpupass.model.DrawCounts;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuProfile.Sited;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.draws.DrawPath;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.hitch.StackSamples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds the methods that take a tenth of the frame on the render thread: in Java, draws, stalls, uploads or compiles. */
final class ThreadCosts {
    /** With fewer samples, a method's tenth of them may be chance. */
    private static final int MIN_SAMPLES = 30;

    /** A method's time is put down to its draws only if this part of it is inside the graphics API, and this part of that at their lines. */
    private static final double MIN_DRIVER_PART = 0.1;

    private final SlowFrames slow;
    private final List<CpuShare> shares;
    private final double msPerNs;

    /** The draws in a mean frame, by each method that leads to them. */
    private final Map<String, DrawCounts> drawsOfMethod = new HashMap<>();

    /** The lines that lead to a draw, each as its method and its place. That of a batch may be empty. */
    private final Set<List<String>> drawingLines = new HashSet<>();

    /** The part of the paced frames that each activity takes, by its key. */
    private final Map<Long, Double> partOfPaced;

    private final Map<Long, Double> partOfSlow;

    ThreadCosts(SlowFrames slow) {
        this.slow = slow;
        shares = slow.summary().device().cpu().inStretches(slow.means().stretches::contains);
        msPerNs = slow.means().frameMs() / (double) Math.max(1, StackSamples.weight(shares));
        partOfSlow = parts(shares);
        partOfPaced =
                parts(slow.summary().device().cpu().inStretches(slow.summary().pacing().paced.stretches::contains));
        for (DrawProfile.Stack stack : slow.draws().stacks()) {
            Set.copyOf(stack.path().methods())
                    .forEach(method -> drawsOfMethod.merge(method, stack.counts(), DrawCounts::plus));
            DrawPath path = stack.path();
            for (int i = 0; stack.counts().draws() > 0 && i < path.methods().size(); i++) {
                drawingLines.add(List.of(path.methods().get(i), path.places().get(i)));
            }
        }
    }

    private static Map<Long, Double> parts(List<CpuShare> shares) {
        double totalNs = (double) StackSamples.weight(shares);
        Map<Long, Double> parts = new HashMap<>();
        shares.forEach(share -> parts.merge(share.activity().key(), (double) share.ns() / totalNs, Double::sum));
        return parts;
    }

    boolean hasSamples() {
        return areEnough(shares);
    }

    static boolean areEnough(List<CpuShare> shares) {
        return shares.stream().mapToLong(CpuShare::samples).sum() >= MIN_SAMPLES;
    }

    /** If no method is costly by itself, the innermost frames are given to their callers until one is. */
    List<Finding> find() {
        List<Sited> sited = CpuProfile.sited(shares).stream()
                .filter(each -> !each.frames().isEmpty() && !isPace(each.share().activity()))
                .toList();
        int deepest =
                sited.stream().mapToInt(each -> each.frames().size()).max().orElse(0);
        List<Finding> found = new ArrayList<>();
        for (int depth = deepest; depth > 0 && found.isEmpty() && hasSamples(); depth--) {
            int outer = depth;
            List<Sited> cut = sited.stream().map(each -> outermost(each, outer)).toList();
            List<List<Sited>> groups =
                    new ArrayList<>(SiteDepths.groups(cut, each -> List.of(method(each), kindOf(each))));
            groups.sort(Comparator.comparingDouble(group -> -msOf(group)));
            for (List<Sited> group : groups) {
                double ms = msThatCounts(group);
                if (ms > 0) {
                    found.add(finding(group, ms, depth < deepest));
                }
            }
        }
        return found;
    }

    /** Returns true for a wait for the display, the user or a limiter, which the code that waits does not cause. */
    private boolean isPace(Activity activity) {
        if (activity.isJavaWait()) {
            // A limiter also waits in the quicker of the slow frames, but more in those that keep its pace.
            return partOfPaced.getOrDefault(activity.key(), 0.0) > partOfSlow.getOrDefault(activity.key(), 0.0);
        }
        return activity.part() == Activity.Part.WAITING && Advice.kindOf(activity) != Kind.STALL;
    }

    private static Sited outermost(Sited sited, int count) {
        int size = sited.frames().size();
        return new Sited(sited.share(), sited.frames().subList(Math.max(0, size - count), size));
    }

    private static String method(Sited sited) {
        return sited.frames().get(0).title();
    }

    private DrawCounts drawsOf(Sited sited) {
        return drawsOfMethod.getOrDefault(method(sited), DrawCounts.NONE);
    }

    /** A batch fills a buffer for each of its draws, and that is a part of the draw. */
    private Kind kindOf(Sited sited) {
        Activity activity = sited.share().activity();
        Kind kind = Advice.kindOf(activity);
        Calls calls = slow.means().calls();
        double uploads = (double) calls.uploads() / (double) Math.max(1, calls.frames());
        boolean ofBatch = kind == Kind.UPLOAD
                && activity.call().contains("Buffer")
                && SlowFrames.areTooMany(Math.min(uploads, drawsOf(sited).draws()), 0);
        return ofBatch ? Kind.JAVA : kind;
    }

    /** Returns the time by which some samples are ranked, or zero if they are no finding. */
    private double msThatCounts(List<Sited> group) {
        double ms = msOf(group);
        // The thread's time does harm only as far as it leaves the GPU idle. An OpenGL call may hide a wait for it.
        double frameMs = slow.means().frameMs();
        double harmMs = Math.min(ms, frameMs - slow.means().gpuMs());
        if (kindOf(group.get(0)) != Kind.STALL) {
            return slow.threadLimits() && slow.isCostly(ms) ? harmMs : 0;
        }
        if (!group.get(0).share().activity().isStall()) {
            // Every frame waits for a fence. That is a fault only if the thread has work to do meanwhile.
            double savedMs = Math.min(harmMs, frameMs - ms);
            return slow.threadLimits() && slow.isCostly(savedMs) ? savedMs : 0;
        }
        // The stall is ranked before the passes that it waits for.
        return slow.isCostly(harmMs) ? Math.max(ms, Math.min(slow.means().gpuMs(), ms + harmMs)) : 0;
    }

    private double msOf(List<Sited> group) {
        return msPerNs * group.stream().mapToDouble(each -> each.share().ns()).sum();
    }

    private List<Sited> costliest(List<Sited> group, Function<Sited, Object> key) {
        return Collections.max(SiteDepths.groups(group, key), Comparator.comparingDouble(this::msOf));
    }

    private Finding finding(List<Sited> group, double countedMs, boolean withCallees) {
        // The advice is for the costliest call, so the site is a line that makes it.
        List<Sited> ofCall = costliest(group, each -> each.share().activity().call());
        Sited most = costliest(costliest(ofCall, each -> each.frames().get(0)), Sited::frames)
                .get(0);
        List<Sited> ofLine = group.stream()
                .filter(each -> each.frames().get(0).equals(most.frames().get(0)))
                .toList();
        List<String> stack = most.frames().stream().map(JavaFrame::site).toList();
        Activity activity = ofCall.get(0).share().activity();
        double ms = msOf(group);
        Kind kind = kindOf(most);
        String text = stack.get(0)
                + (kind == Kind.STALL ? " waits " : " takes ")
                + ms(ms)
                + (withCallees ? " with what it calls" : "")
                + (msOf(ofLine) < SlowFrames.NEARLY_ALL * ms ? " (" + ms(msOf(ofLine)) + " at that line)" : "");
        DrawCounts counts = drawsOf(most);
        if (kind == Kind.JAVA && SlowFrames.areTooMany(counts.draws(), ms) && isInDraws(group)) {
            kind = Kind.DRAWS;
            text += slow.describe(counts);
        } else {
            String call = activity.call().isEmpty() ? "Java" : activity.call();
            text += (ms(msOf(ofCall)).equals(ms(ms)) ? "" : ", of which " + ms(msOf(ofCall))) + " in " + call
                    + (kind == Kind.UPLOAD ? Advice.uploaded(slow.means().calls()) : "") + ". " + Advice.of(activity);
        }
        Evidence evidence = new Evidence("", 0, FlameKind.CPU, method(most));
        return new Finding(kind, stack, text, evidence, slow.cost(countedMs));
    }

    /** A method may be slow in a call of its own, while its draws come from another of its lines. */
    private boolean isInDraws(List<Sited> group) {
        List<Sited> inDriver = group.stream()
                .filter(each -> each.share().activity().part() == Activity.Part.DRIVER)
                .toList();
        List<Sited> drawing = inDriver.stream().filter(this::leadsToDraws).toList();
        return msOf(inDriver) >= MIN_DRIVER_PART * msOf(group) && msOf(drawing) >= MIN_DRIVER_PART * msOf(inDriver);
    }

    private boolean leadsToDraws(Sited sited) {
        JavaFrame site = sited.frames().get(0);
        return drawingLines.contains(List.of(site.title(), site.file() + ":" + site.line()))
                || drawingLines.contains(List.of(site.title(), ""));
    }
}
