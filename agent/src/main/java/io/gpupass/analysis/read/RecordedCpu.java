package io.gpupass.analysis.read;

import io.gpupass.model.Frame;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuShare;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a recording says of one device's render thread. */
public final class RecordedCpu {
    private static final Pattern LOCATION = Pattern.compile("([^(]*)\\.([^.(]*)\\((.*?)(?::(\\d{1,9}))?\\)");

    /** It stands for a stack whose event went with a dropped chunk. */
    private static final Activity UNKNOWN = new Activity(new JavaStack(List.of()), "");

    /** The events give this as the hitch of the samples that cover all frames. */
    private static final long ALL_FRAMES = 0;

    /** Past this many, only every second stretch keeps its samples, and so on. Their proportions are what counts. */
    private static final int MAX_STRETCH_SHARES = 200_000;

    private static final int BLOCK_FRAMES = 64;

    private record StretchShare(long stretch, long key, long ns, long samples) {}

    private final List<StretchShare> stretchShares = new ArrayList<>();
    private long stretchStep = 1;

    private final Map<Long, Activity> activities = new HashMap<>();
    private final Map<String, JavaFrame> frames = new HashMap<>();

    /** A program that draws on demand pauses in every frame, so a pause gets only a slot in a block of frames. */
    private final Map<Long, long[]> pausedNs = new HashMap<>();

    private long pauses;
    private Pause longestPause = new Pause(0, 0, List.of());

    /** By hitch, and then by key. A stack may come later in the file than its samples, so these hold no stack yet. */
    private final Map<Long, Map<Long, CpuShare>> shares = new HashMap<>();

    void addStack(Fields event) {
        List<JavaFrame> stack = event.stack(line -> frames.computeIfAbsent(line, JavaFrame::ofRecorded));
        activities.put(event.number("key"), new Activity(new JavaStack(stack), event.text("call")));
    }

    /** Rewrites a frame of a stack trace as {@code Class.method(File.java:41)}. Any other text stays as it is. */
    public static String site(String location) {
        return parse(location).map(JavaFrame::site).orElse(location);
    }

    /** Takes frames as a stack trace prints them, innermost first, and leaves out any other text. */
    public static JavaStack stack(List<String> locations) {
        return new JavaStack(
                locations.stream().flatMap(location -> parse(location).stream()).toList());
    }

    /** Undoes {@link JavaFrame#location}. */
    private static Optional<JavaFrame> parse(String location) {
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int line = parts.group(4) == null ? -1 : Integer.parseInt(parts.group(4));
        return Optional.of(new JavaFrame(parts.group(1), parts.group(2), parts.group(3), line));
    }

    void addShare(Fields event) {
        CpuShare share = new CpuShare(UNKNOWN, event.number("durationNs"), event.number("samples"));
        shares.computeIfAbsent(event.number("hitch"), hitch -> new HashMap<>())
                .merge(event.number("key"), share, CpuShare::plus);
        // The samples of a hitch are also among those of its stretch, and are taken out of them here.
        int sign = event.number("hitch") == ALL_FRAMES ? 1 : -1;
        long stretch = Frame.stretchOf(event.number("lastFrame"));
        if (stretch % stretchStep == 0) {
            stretchShares.add(
                    new StretchShare(stretch, event.number("key"), sign * share.ns(), sign * share.samples()));
        }
        if (stretchShares.size() > MAX_STRETCH_SHARES) {
            stretchStep = Math.multiplyExact(stretchStep, 2);
            stretchShares.removeIf(each -> each.stretch % stretchStep != 0);
        }
    }

    /** Returns the stretches that have samples, but none in a sleep or in a wait for input. */
    public Set<Long> sleeplessStretches() {
        Map<Long, Boolean> slept = new HashMap<>();
        for (StretchShare each : stretchShares) {
            Activity activity = activities.getOrDefault(each.key, UNKNOWN);
            slept.merge(each.stretch, activity.isJavaWait() || activity.isEventWait(), Boolean::logicalOr);
        }
        slept.values().removeIf(Boolean::booleanValue);
        return slept.keySet();
    }

    /** Returns the samples of the chosen {@linkplain Frame#stretchOf stretches}, without those of their hitches. */
    public List<CpuShare> inStretches(LongPredicate chosen) {
        Map<Long, CpuShare> sums = new HashMap<>();
        for (StretchShare each : stretchShares) {
            if (chosen.test(each.stretch)) {
                Activity activity = activities.getOrDefault(each.key, UNKNOWN);
                sums.merge(each.key, new CpuShare(activity, each.ns, each.samples), CpuShare::plus);
            }
        }
        return sums.values().stream().filter(share -> share.ns() > 0).toList();
    }

    void addPause(Fields event) {
        Pause pause = new Pause(event.number("frame"), event.number("durationNs"), event.locations());
        long[] block = pausedNs.computeIfAbsent(pause.frame() / BLOCK_FRAMES, any -> new long[BLOCK_FRAMES]);
        block[Math.floorMod(pause.frame(), BLOCK_FRAMES)] = pause.ns();
        longestPause = pause.ns() > longestPause.ns() ? pause : longestPause;
        pauses++;
    }

    /** Divides the frames of this device's totals. Without {@code cpu=on} there are no samples. */
    public CpuProfile profile(Report totals) {
        return new CpuProfile(totals, inHitch(ALL_FRAMES));
    }

    /** Returns the samples of the hitch with this frame number. They may cover only a part of its time. */
    public List<CpuShare> inHitch(long frame) {
        return shares.getOrDefault(frame, Map.of()).entrySet().stream()
                .map(sum -> new CpuShare(
                        activities.getOrDefault(sum.getKey(), UNKNOWN),
                        sum.getValue().ns(),
                        sum.getValue().samples()))
                .toList();
    }

    /** Returns a sentence about the waits for input, if there were any. */
    public Optional<String> describePauses() {
        String place =
                longestPause.stack().stream().findFirst().map(", in "::concat).orElse("");
        String text = "The lows leave out waits for input, in " + Printed.count(pauses, "frame", "frames")
                + ". The longest pause took " + Printed.ms(Report.ms(longestPause.ns())) + " ms" + place + ".";
        return pauses == 0 ? Optional.empty() : Optional.of(text);
    }

    /** Returns the time by which a player judges a frame. It is its wall time without any wait for input. */
    public long feltNs(Frame frame) {
        long[] block = pausedNs.get(frame.number() / BLOCK_FRAMES);
        return frame.host().wallNs() - (block == null ? 0 : block[Math.floorMod(frame.number(), BLOCK_FRAMES)]);
    }
}
