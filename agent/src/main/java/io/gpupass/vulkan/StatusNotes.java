package io.gpupass.vulkan;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Notices;
import java.math.BigDecimal;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** How far a device has come towards its first report, and the sentences that say so. */
final class StatusNotes {
    /** How long a reason for silence must last before it is logged. */
    private static final long PATIENCE_NS = 3_000_000_000L;

    private static final String NO_PASSES = "No passes seen yet: the program has a Vulkan device, but has submitted"
            + " no render pass or dispatch to a queue that is timed. If it is still loading, all is well."
            + " Timing starts with the first; transfers alone end no frame.";
    private static final String NO_FRAME_END = "No frame end seen yet: passes are submitted, but nothing presents."
            + " frame=submit ends a frame at each submit with render, compute or ray-tracing passes.";
    private static final String UNSEEN_BUFFERS = "Command buffers that were recorded before the agent was attached, or"
            + " by native code, are untimed until they are recorded again.";
    private static final String UNKNOWN_QUEUE = "A queue that the program got before the agent was attached is"
            + " untimed, because its family is not known.";

    private static final String OUTSIDE_FRAMES = "Transfers submitted over a second before their frame, and passes"
            + " submitted after the last frame ended, belong to no frame and are not in the totals: ";

    private final DeviceInfo info;
    private final Notices notices;
    private final long createdNanos;
    private final BitSet unknownQueues = new BitSet();

    private volatile boolean passesSeen;
    private volatile long firstPassNanos;
    private volatile @Nullable String frameEnd;
    private volatile boolean unseenBuffers;
    private volatile boolean unknownQueue;

    private long outsideFrames;
    private boolean saidNoPasses;
    private boolean saidNoFrameEnd;
    private boolean saidUnseenBuffers;
    private boolean saidUnknownQueue;

    StatusNotes(DeviceInfo info, Notices notices, long createdNanos) {
        this.createdNanos = createdNanos;
        this.info = info;
        this.notices = notices;
    }

    void passesSubmitted(long nowNanos) {
        if (!passesSeen) {
            firstPassNanos = nowNanos;
            passesSeen = true;
        }
    }

    @SuppressWarnings("ReferenceEquality") // The descriptions are constants.
    void frameEnded(PendingFrame frame, FrameEnds ends) {
        String before = frameEnd;
        if (frame.passes > 0 && before != ends.describe()) {
            frameEnd = ends.describe();
            if (before == null) {
                notices.info(timing());
            }
        }
    }

    void unseenBufferSubmitted() {
        unseenBuffers = true;
    }

    void queueIsUnknown(int index, boolean unknown) {
        unknownQueues.set(index, unknown);
        unknownQueue = !unknownQueues.isEmpty();
    }

    String status() {
        String state = frameEnd != null ? timing() : passesSeen ? NO_FRAME_END : NO_PASSES;
        return state + (unseenBuffers ? " " + UNSEEN_BUFFERS : "") + (unknownQueue ? " " + UNKNOWN_QUEUE : "");
    }

    /** Logs each reason for silence once: when it has lasted, or when there will be no later chance. */
    synchronized void explain(long nowNanos, boolean last) {
        boolean waited = last || nowNanos - createdNanos > PATIENCE_NS;
        if (!saidNoPasses && !passesSeen && frameEnd == null && waited) {
            saidNoPasses = true;
            notices.info(NO_PASSES);
        }
        if (!saidNoFrameEnd && passesSeen && frameEnd == null && (last || nowNanos - firstPassNanos > PATIENCE_NS)) {
            saidNoFrameEnd = true;
            notices.info(NO_FRAME_END);
        }
        if (!saidUnseenBuffers && unseenBuffers) {
            saidUnseenBuffers = true;
            notices.info(UNSEEN_BUFFERS);
        }
        if (!saidUnknownQueue && unknownQueue && waited) {
            saidUnknownQueue = true;
            notices.info(UNKNOWN_QUEUE);
        }
    }

    /** Transfers and builds that were submitted long before their frame. */
    void loading(int passes) {
        outsideFrames += passes;
    }

    /** The device ends, with {@code unended} passes after its last frame. */
    void leftOver(int unended) {
        if (outsideFrames + unended > 0 && frameEnd != null) {
            notices.info(OUTSIDE_FRAMES + (outsideFrames + unended) + ".");
        }
    }

    private String timing() {
        String period = new BigDecimal(Float.toString((float) info.periodNs()))
                .stripTrailingZeros()
                .toPlainString();
        return String.join(
                "", "Timing ", info.name(), ": timestamp period ", period, " ns, a frame ends at ", frameEnd, ".");
    }
}
