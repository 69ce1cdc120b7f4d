package io.gpupass.analysis.findings;

import static io.gpupass.analysis.findings.SlowFrames.ms;

import io.gpupass.analysis.Summary;
import io.gpupass.analysis.findings.Finding.Evidence;
import io.gpupass.analysis.findings.Finding.Kind;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedCpu;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.memory.MemorySites;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.Report;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.hitch.StackSamples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Groups the hitches by their cause, and finds the causes that come three times, or once for 200 ms. */
final class Stutters {
    private static final int MIN_TIMES = 3;
    private static final double LONG_MS = 200;

    /** A hitch, and the frames of its stack from the site outwards. */
    private record Stutter(RecordedHitch hitch, List<JavaFrame> frames) {
        String method() {
            return frames.isEmpty() ? "" : frames.get(0).title();
        }
    }

    private final Summary summary;
    private final RecordedDevice device;

    Stutters(Summary summary) {
        this.summary = summary;
        device = summary.device();
    }

    List<Finding> find() {
        // Shaders are one cause, wherever they are compiled.
        return SiteDepths.groups(
                        sited(), each -> List.of(device.causeOf(each.hitch), compiles(each) ? "" : each.method()))
                .stream()
                .filter(Stutters::counts)
                .map(this::finding)
                .toList();
    }

    private static boolean compiles(Stutter stutter) {
        return stutter.hitch.cause().equals("pipeline");
    }

    /** Hitches that nothing explains have no cause in common, so only their length counts. */
    private static boolean counts(List<Stutter> group) {
        Stutter worst = worst(group);
        boolean explained =
                !worst.frames.isEmpty() || !List.of("cpu", "unknown").contains(worst.hitch.cause());
        return worst.hitch.frameMs() >= LONG_MS || (explained && group.size() >= MIN_TIMES);
    }

    private static Stutter worst(List<Stutter> group) {
        return Collections.max(group, Comparator.comparingDouble(each -> each.hitch.frameMs()));
    }

    /** A helper that ordinary frames or other hitches use too is passed over. */
    private List<Stutter> sited() {
        List<CpuShare> all = new ArrayList<>(device.cpu().inStretches(any -> true));
        Map<List<String>, Activity> ofStack = new HashMap<>();
        Function<RecordedHitch, Activity> activityOf = hitch ->
                ofStack.computeIfAbsent(sampledStack(hitch), stack -> new Activity(RecordedCpu.stack(stack), ""));
        device.hitches()
                .forEach(hitch -> all.add(new CpuShare(activityOf.apply(hitch), Math.round(1e6 * hitch.causeMs()), 0)));
        Map<Activity, List<JavaFrame>> sites = new HashMap<>();
        CpuProfile.sited(all).forEach(each -> sites.put(each.share().activity(), each.frames()));
        return device.hitches().stream()
                .map(hitch -> new Stutter(hitch, sites.getOrDefault(activityOf.apply(hitch), List.of())))
                .toList();
    }

    /** A hitch with several causes has no stack. If it is long, its samples may still show where most of it went. */
    private List<String> sampledStack(RecordedHitch hitch) {
        if (!hitch.cause().equals("unknown") || !hitch.stack().isEmpty() || hitch.frameMs() < LONG_MS) {
            return hitch.stack();
        }
        List<CpuShare> shares = device.cpu().inHitch(hitch.frame());
        return Report.ms(StackSamples.weight(shares)) > hitch.frameMs() / 2
                ? StackSamples.commonStack(shares)
                : List.of();
    }

    private Finding finding(List<Stutter> group) {
        Stutter worst = worst(group);
        RecordedHitch hitch = worst.hitch;
        String pass = device.labelOf(hitch);
        List<String> stack = compiles(worst) ? fromCreator(stackOf(group, pass)) : stackOf(group, pass);
        String at = stack.isEmpty() ? "" : " at " + stack.get(0);
        String hitches = Printed.count(group.size(), "stutter", "stutters") + (group.size() > 1 ? " of up to " : " of ")
                + ms(hitch.frameMs()) + ", where a frame usually takes " + ms(hitch.usualMs());
        String text = switch (hitch.cause()) {
            case "pipeline" -> "Shaders compiled in mid-run" + at + " cause " + hitches + ". " + Advice.SHADERS;
            case "gc" -> "The garbage collector causes " + hitches + ". Allocate less in a frame, or try -XX:+UseZGC.";
            case "pass" ->
                "The pass \"" + pass + "\"" + at + " causes " + hitches + ". Spread its work over several frames.";
            case "gpu" ->
                "The GPU" + (stack.isEmpty() ? "" : ", awaited" + at + ",") + " causes " + hitches
                        + ". No single pass explains it, so look for a larger scene or another program.";
            case "present" ->
                "Waiting for the display causes " + hitches + ". Look for a resize, the compositor or another program.";
            default ->
                stack.isEmpty()
                        ? "No code was sampled that explains " + hitches + ". Look at frame " + hitch.frame()
                                + " in the report."
                        : stack.get(0) + " causes " + hitches + inCall(group);
        };
        double lostMs = group.stream()
                .mapToDouble(each -> each.hitch.frameMs() - each.hitch.usualMs())
                .sum();
        return new Finding(
                compiles(worst) ? Kind.SHADERS : Kind.STUTTER,
                stack,
                text,
                new Evidence(pass, hitch.frame(), worst.frames.isEmpty() ? null : FlameKind.HITCHES, worst.method()),
                lostMs / summary.report().frameMs());
    }

    /** Returns the stack that most of the hitches have, or else the call site of the pass. */
    private List<String> stackOf(List<Stutter> group, String pass) {
        List<Stutter> sampled =
                group.stream().filter(each -> !each.frames.isEmpty()).toList();
        if (!sampled.isEmpty()) {
            return Collections.max(SiteDepths.groups(sampled, Stutter::frames), Comparator.comparingInt(List::size))
                    .get(0)
                    .frames
                    .stream()
                    .map(JavaFrame::site)
                    .toList();
        }
        String callSite =
                pass.isEmpty() ? "" : device.label(group.get(0).hitch.labelId()).callSite();
        return callSite.isEmpty() ? List.of() : List.of(RecordedCpu.site(callSite));
    }

    /** Passes over a helper that also makes the other pipelines. Only {@code memory=on} knows their stacks. */
    private List<String> fromCreator(List<String> stack) {
        List<StackMemory> all = device.run().memory().stacks();
        MemorySites sites = new MemorySites(all);
        Set<String> creators = all.stream()
                .filter(each -> each.kind().equals("pipeline") || each.kind().equals("program"))
                .map(sites::site)
                .collect(Collectors.toSet());
        List<String> outer =
                stack.stream().dropWhile(site -> !creators.contains(site)).toList();
        return outer.isEmpty() ? stack : outer;
    }

    /** Ends the sentence with the call in which the site spent most of these hitches, and adds what to try. */
    private String inCall(List<Stutter> group) {
        String method = group.get(0).method();
        List<CpuShare> shares = group.stream()
                .flatMap(each -> device.cpu().inHitch(each.hitch.frame()).stream())
                .filter(share -> share.activity().stack().frames().stream()
                        .anyMatch(frame -> frame.title().equals(method)))
                .toList();
        return SiteDepths.groups(shares, share -> share.activity().call()).stream()
                .map(ofCall -> ofCall.stream().reduce(CpuShare::plus).orElseThrow())
                .max(Comparator.comparingLong(CpuShare::ns))
                .map(CpuShare::activity)
                .filter(activity -> !activity.call().isEmpty())
                .map(activity -> ", mostly in " + activity.call() + ". " + Advice.ofStutter(activity))
                .orElse(". " + Advice.STUTTER);
    }
}
