package io.gpupass.analysis.read;

import static java.util.Objects.requireNonNull;

import io.gpupass.model.Calls;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The events of one frame that have been read so far. */
final class FrameParts {
    static final Set<String> TYPES = Set.of("gpupass.Frame", "gpupass.Pass", "gpupass.Part", "gpupass.Statistics");

    /** This is far above the agent's limit on labels. Tables are indexed by id, so a damaged id must be refused. */
    private static final int MAX_LABEL_ID = 1 << 17;

    private static final Map<String, PassKind> KINDS =
            Arrays.stream(PassKind.values()).collect(Collectors.toMap(PassKind::text, kind -> kind));

    // These three are keyed by the index of a pass.
    private final Map<Integer, Fields> passes = new HashMap<>();
    private final Map<Integer, List<Pass.Part>> parts = new HashMap<>();
    private final Map<Integer, Statistics> statistics = new HashMap<>();

    /** How many events have come. */
    int events;

    long sequence;

    private @Nullable Fields head;
    private int expected = -1;

    /** Returns true if the frame is now whole. */
    boolean add(String type, Fields event) {
        switch (type) {
            case "gpupass.Pass" -> passes.put(event.integer("index"), event);
            case "gpupass.Part" ->
                parts.computeIfAbsent(event.integer("index"), any -> new ArrayList<>())
                        .add(new Pass.Part(label(event), time(event, "startNs"), time(event, "durationNs")));
            case "gpupass.Statistics" -> statistics.put(event.integer("index"), statistics(event));
            default -> {
                head = event;
                sequence = event.number("sequence");
                expected = 1 + event.integer("passes") + event.integer("details");
            }
        }
        return ++events == expected && !passes.isEmpty();
    }

    Frame toFrame() {
        Fields event = requireNonNull(head);
        parts.values().forEach(ofPass -> ofPass.sort(Comparator.comparingLong(Pass.Part::startNs)));
        List<Pass> joined = new ArrayList<>();
        Map<Integer, Frame.Origin> origins = new LinkedHashMap<>();
        for (int index = 0; index < passes.size(); index++) {
            Fields fields = requireNonNull(passes.get(index), "a pass is missing");
            Pass pass = pass(fields, statistics.get(index), parts.getOrDefault(index, List.of()));
            joined.add(pass);
            origins.computeIfAbsent(
                    pass.queue(), queue -> new Frame.Origin(queue, fields.startNanos() - pass.startNs(), Long.SIZE));
        }
        return new Frame(
                event.number("frame"),
                event.number("spanNs"),
                event.number("idleNs"),
                event.integer("droppedPasses"),
                joined,
                List.copyOf(origins.values()),
                hostTimes(event),
                event.added("counted", false) ? calls(event) : Calls.NONE);
    }

    private static Pass pass(Fields event, @Nullable Statistics statistics, List<Pass.Part> parts) {
        return new Pass(
                label(event),
                requireNonNull(KINDS.get(event.event().getString("kind")), "a pass of no known kind"),
                event.integer("queue"),
                time(event, "startNs"),
                time(event, "durationNs"),
                time(event, "exclusiveNs"),
                event.number("workgroups"),
                statistics,
                parts,
                List.of(),
                event.added("commands", 0),
                event.added("width", 0),
                event.added("height", 0));
    }

    private static Statistics statistics(Fields event) {
        return new Statistics(
                event.number("vertexInvocations"),
                event.number("clipperInvocations"),
                event.number("clipperPrimitives"),
                event.number("fragmentInvocations"),
                event.number("computeInvocations"));
    }

    private static HostTimes hostTimes(Fields frame) {
        long startNanos = frame.startNanos();
        return new HostTimes(
                startNanos,
                startNanos + frame.number("hostEndNs"),
                startNanos + frame.number("spanNs"),
                frame.number("wallNs"),
                frame.number("waitNs"),
                frame.number("presentNs"),
                frame.number("pipelineNs"),
                frame.number("otherPipelineNs"),
                frame.added("otherBlockedNs", 0L),
                EndedBy.ofText(frame.added("endedBy", "")));
    }

    private static Calls calls(Fields frame) {
        return new Calls(
                1,
                frame.number("draws"),
                frame.number("dispatches"),
                frame.number("pipelines"),
                frame.number("textures"),
                frame.number("uploads"),
                frame.number("uploadedBytes"),
                frame.number("readbacks"));
    }

    private static int label(Fields event) {
        return Objects.checkIndex(event.integer("labelId"), MAX_LABEL_ID);
    }

    private static long time(Fields event, String field) {
        long ns = event.number(field);
        if (ns < 0) {
            throw new IllegalArgumentException("a negative " + field);
        }
        return ns;
    }
}
