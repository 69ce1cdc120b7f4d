package io.gpupass.analysis.read;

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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** The events of one frame that have been read so far. */
final class FrameParts {
    static final Set<String> TYPES = Set.of("gpupass.Frame", "gpupass.Pass", "gpupass.Part", "gpupass.Statistics");

    /** This is far above the agent's limit on labels. Tables are indexed by id, so a damaged id must be refused. */
    private static final int MAX_LABEL_ID = 1 << 17;

    private static final Map<String, PassKind> KINDS =
            Arrays.stream(PassKind.values()).collect(Collectors.toMap(PassKind::text, kind -> kind));

    private record Indexed<T>(int index, T value) {}

    final long number;
    private final List<Indexed<Pass>> passes = new ArrayList<>();
    private final List<Indexed<Pass.Part>> parts = new ArrayList<>();
    private final List<Indexed<Statistics>> statistics = new ArrayList<>();
    private final List<Frame.Origin> origins = new ArrayList<>(1);
    private @Nullable RecordedEvent head;
    private int expected = -1;

    FrameParts(long number) {
        this.number = number;
    }

    void add(String type, RecordedEvent event) {
        switch (type) {
            case "gpupass.Pass" -> passes.add(new Indexed<>(event.getInt("index"), pass(event)));
            case "gpupass.Part" ->
                parts.add(new Indexed<>(
                        event.getInt("index"),
                        new Pass.Part(label(event), time(event, "startNs"), time(event, "durationNs"))));
            case "gpupass.Statistics" ->
                statistics.add(new Indexed<>(
                        event.getInt("index"),
                        new Statistics(
                                event.getLong("vertexInvocations"),
                                event.getLong("clipperInvocations"),
                                event.getLong("clipperPrimitives"),
                                event.getLong("fragmentInvocations"),
                                event.getLong("computeInvocations"))));
            default -> {
                head = event;
                expected = 1 + event.getInt("passes") + event.getInt("details");
            }
        }
    }

    private Pass pass(RecordedEvent event) {
        int queue = event.getInt("queue");
        long startNs = time(event, "startNs");
        if (origins.stream().noneMatch(origin -> origin.queue() == queue)) {
            origins.add(new Frame.Origin(queue, RecordedRun.nanos(event.getStartTime()) - startNs, Long.SIZE));
        }
        PassKind kind = KINDS.get(event.getString("kind"));
        if (kind == null) {
            throw new IllegalArgumentException("a pass of no known kind");
        }
        return new Pass(
                label(event),
                kind,
                queue,
                startNs,
                time(event, "durationNs"),
                time(event, "exclusiveNs"),
                event.getLong("workgroups"),
                null,
                List.of(),
                List.of(),
                intOrZero(event, "commands"),
                intOrZero(event, "width"),
                intOrZero(event, "height"));
    }

    /** Recordings of the first release lack some fields. */
    private static int intOrZero(RecordedEvent event, String field) {
        return event.hasField(field) ? event.getInt(field) : 0;
    }

    private static Calls calls(RecordedEvent frame) {
        if (!frame.hasField("counted") || !frame.getBoolean("counted")) {
            return Calls.NONE;
        }
        return new Calls(
                1,
                frame.getLong("draws"),
                frame.getLong("dispatches"),
                frame.getLong("pipelines"),
                frame.getLong("textures"),
                frame.getLong("uploads"),
                frame.getLong("uploadedBytes"),
                frame.getLong("readbacks"));
    }

    private static int label(RecordedEvent event) {
        return Objects.checkIndex(event.getInt("labelId"), MAX_LABEL_ID);
    }

    private static long time(RecordedEvent event, String field) {
        long ns = event.getLong(field);
        if (ns < 0) {
            throw new IllegalArgumentException("a negative " + field);
        }
        return ns;
    }

    int events() {
        return passes.size() + parts.size() + statistics.size() + (head == null ? 0 : 1);
    }

    boolean isWhole() {
        return events() == expected && !passes.isEmpty();
    }

    long sequence() {
        return Objects.requireNonNull(head).getLong("sequence");
    }

    Frame toFrame() {
        RecordedEvent event = Objects.requireNonNull(head);
        long startNanos = RecordedRun.nanos(event.getStartTime());
        long spanNs = event.getLong("spanNs");
        HostTimes host = new HostTimes(
                startNanos,
                startNanos + event.getLong("hostEndNs"),
                startNanos + spanNs,
                event.getLong("wallNs"),
                event.getLong("waitNs"),
                event.getLong("presentNs"),
                event.getLong("pipelineNs"),
                event.getLong("otherPipelineNs"),
                event.hasField("otherBlockedNs") ? event.getLong("otherBlockedNs") : 0,
                event.hasField("endedBy") ? EndedBy.ofText(event.getString("endedBy")) : EndedBy.UNKNOWN);
        return new Frame(
                number,
                spanNs,
                event.getLong("idleNs"),
                event.getInt("droppedPasses"),
                joined(),
                origins,
                host,
                calls(event));
    }

    private List<Pass> joined() {
        passes.sort(Comparator.comparingInt(Indexed::index));
        List<Pass> joined = new ArrayList<>(passes.size());
        passes.forEach(pass -> joined.add(pass.value()));
        for (Indexed<Statistics> counters : statistics) {
            joined.set(counters.index(), with(joined.get(counters.index()), counters.value(), List.of()));
        }
        parts.sort(Comparator.comparingLong(part -> part.value().startNs()));
        for (Indexed<Pass.Part> part : parts) {
            Pass pass = joined.get(part.index());
            if (pass.parts().isEmpty()) {
                pass = with(pass, pass.statistics(), new ArrayList<>());
                joined.set(part.index(), pass);
            }
            pass.parts().add(part.value());
        }
        return joined;
    }

    private static Pass with(Pass pass, @Nullable Statistics statistics, List<Pass.Part> parts) {
        return new Pass(
                pass.label(),
                pass.kind(),
                pass.queue(),
                pass.startNs(),
                pass.durationNs(),
                pass.exclusiveNs(),
                pass.workgroups(),
                statistics,
                parts,
                List.of(),
                pass.commands(),
                pass.width(),
                pass.height());
    }
}
