package io.gpupass.analysis.flame;

import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.read.RecordedMemory;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.DrawNode;
import io.gpupass.model.HitchCause;
import io.gpupass.model.Report;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.draws.DrawProfile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import one.convert.Frame;

/** The stacks that one {@link FlameKind} finds in a recording. */
public final class FlameStacks {
    // The converter chooses a box's colour by its type of frame. flame.js says what each colour means here.
    static final byte ORANGE = Frame.TYPE_KERNEL;
    private static final byte GREEN = Frame.TYPE_JIT_COMPILED;
    private static final byte RED = Frame.TYPE_NATIVE;
    private static final byte YELLOW = Frame.TYPE_CPP;

    /** One box of the graph. Passes are orange. */
    record Box(String text, byte colour) {}

    /**
     * The boxes of each stack from the outermost inwards, and what belongs to the last of them alone. The converter
     * takes whole numbers, so an amount is counted in the last of the kind's decimals.
     */
    final Map<List<Box>, Long> amounts = new LinkedHashMap<>();

    final Summary summary;
    final FlameKind kind;

    /** A sentence that says what the figures rest on. */
    final String basis;

    /** This is false if the run lacked the option that the kind needs, so that there are passes at most. */
    boolean measured = true;

    private final RecordedDevice device;
    private final Report report;
    private final boolean lines;

    /** With {@code lines}, a method's box is {@code Class.method:41}. */
    public FlameStacks(Summary summary, FlameKind kind, boolean lines) {
        this.summary = summary;
        this.kind = kind;
        device = summary.device();
        report = summary.report();
        this.lines = lines;
        basis = switch (kind) {
            case GPU, DRAWS -> addDraws(kind == FlameKind.DRAWS);
            case CPU -> addRenderThread();
            case HITCHES -> addHitches();
            case MEMORY -> addMemory();
        };
    }

    /** Returns true if the run lacked the option that this kind needs. {@link FlameKind#notMeasured} names it. */
    public boolean isMissing() {
        return !measured && isEmpty();
    }

    public boolean isEmpty() {
        return amounts.isEmpty();
    }

    /** Returns sentences that say what the stacks leave out, each with the name of the file. */
    public List<String> notes() {
        List<String> notes = summary.notesAlone();
        if (!measured || isEmpty()) {
            notes.add(0, measured ? basis : kind.notMeasured);
        }
        notes.replaceAll(note -> file() + ": " + note);
        return notes;
    }

    String file() {
        return device.run().fileName();
    }

    /** Adds the GPU's time or the draws in a mean frame, by pass, Java stack, tag and pipeline. */
    private String addDraws(boolean counts) {
        DrawProfile profile = device.profile(report);
        for (DrawProfile.Stack stack : profile.stacks()) {
            List<Box> boxes = new ArrayList<>(List.of(new Box(stack.pass(), ORANGE)));
            stack.path().forEachBox(lines, (text, node) -> {
                boolean isMethod = node == DrawNode.Kind.METHOD;
                boxes.add(new Box(text, isMethod ? GREEN : node == DrawNode.Kind.TAG ? RED : YELLOW));
            });
            add(boxes, counts ? stack.counts().draws() : (double) stack.ns());
        }
        // A recording of release 0.1.0 has samples, but did not count their draws.
        measured = counts ? !isEmpty() : profile.samples() > 0;
        return meanOfFrames(profile.samples(), "draws");
    }

    /** Adds the render thread's time in a mean frame by Java stack, with the call on top. */
    private String addRenderThread() {
        CpuProfile profile = device.cpu().profile(report);
        double scale = 1e6 * profile.msPerNs() / report.frames();
        profile.shares().forEach(share -> add(share, scale));
        measured = profile.samples() > 0;
        return meanOfFrames(profile.samples(), "the render thread");
    }

    /** A hitch has few samples, so they are not stretched to fill it. What they leave is a box of its own. */
    private String addHitches() {
        List<RecordedHitch> hitches = device.hitches();
        for (RecordedHitch hitch : hitches) {
            double gcNs = hitch.cause().equals(HitchCause.GC.text()) ? 1e6 * hitch.causeMs() : 0;
            List<CpuShare> shares = device.cpu().inHitch(hitch.frame());
            double sampledNs = shares.stream().mapToDouble(CpuShare::ns).sum();
            double restNs = 1e6 * hitch.frameMs() - gcNs;
            shares.forEach(share -> add(share, Math.min(1, restNs / Math.max(1, sampledNs)) / hitches.size()));
            add(List.of(new Box("<gc>", ORANGE)), gcNs / hitches.size());
            add(List.of(new Box("<not sampled>", ORANGE)), (restNs - sampledNs) / hitches.size());
        }
        return hitches.isEmpty()
                ? "It has no hitches."
                : "The mean of " + Printed.count(hitches.size(), "hitch", "hitches") + ".";
    }

    /** Adds the live bytes at the last frame, by Java stack and kind of object. */
    private String addMemory() {
        RecordedMemory memory = device.run().memory();
        for (StackMemory each : memory.stacks()) {
            List<Box> boxes = methods(each.stack());
            if (boxes.isEmpty()) {
                boxes.add(new Box(Report.OTHER, GREEN));
            }
            boxes.add(new Box(each.kind(), RED));
            add(boxes, (double) each.bytes());
        }
        measured = memory.wasTracked();
        return "What was live on all devices after frame " + Printed.count(memory.lastFrame()) + ".";
    }

    private void add(CpuShare share, double scale) {
        Activity activity = share.activity();
        List<Box> boxes = methods(activity.stack());
        if (!activity.call().isEmpty()) {
            boxes.add(new Box(activity.call(), activity.part() == Activity.Part.WAITING ? RED : YELLOW));
        }
        add(boxes.isEmpty() ? List.of(new Box(Report.OTHER, ORANGE)) : boxes, scale * share.ns());
    }

    private void add(List<Box> boxes, double amount) {
        long scaled = Math.round(amount * Math.pow(10, kind.decimals()));
        if (scaled > 0) {
            amounts.merge(boxes, scaled, Long::sum);
        }
    }

    private List<Box> methods(JavaStack stack) {
        List<Box> boxes = new ArrayList<>();
        stack.frames().forEach(frame -> boxes.add(0, new Box(frame.title(lines), GREEN)));
        return boxes;
    }

    private String meanOfFrames(long samples, String ofWhat) {
        return "The mean of all " + Printed.count(report.frames(), "frame", "frames")
                + (samples > 0 ? ", from " + Printed.count(samples, "sample", "samples") + " of " + ofWhat : "") + ".";
    }
}
