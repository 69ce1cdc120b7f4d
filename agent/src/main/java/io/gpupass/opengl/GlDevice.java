package io.gpupass.opengl;

import io.gpupass.draws.DrawSampler;
import io.gpupass.frames.DeviceHealth;
import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameMark;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.SecondarySource;
import io.gpupass.frames.Signals;
import io.gpupass.model.ClockReading;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawSource;
import io.gpupass.model.NameDirectory;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One GPU, with all contexts that draw on it as its queues and their windows as its swapchains. The lock of its {@link
 * GlNaming} guards its frames.
 */
final class GlDevice extends FrameSource implements SecondarySource {
    private static final String NO_PASSES = "No passes seen yet: the program has an OpenGL context, but has not drawn.";
    private static final String NO_FRAME_END =
            "No frame end seen yet: the program draws with OpenGL, but has not swapped"
                    + " buffers through LWJGL. If it never will, frame=Class.method ends a frame when that method returns, even"
                    + " if it is native, and frame=submit at each glFlush or glFinish.";

    /** What the names of tile-based GPUs hold, with the vendor's driver, with Mesa's or under ANGLE. */
    private static final Pattern TILE_BASED = Pattern.compile("\\b(Mali|Adreno|FD\\d|PowerVR|Apple|V3D|VC4)");

    /** ANGLE passes its calls on to llvmpipe as they are, unless it uses Vulkan. */
    private static final Pattern LLVMPIPE = Pattern.compile("llvmpipe.*|ANGLE .*llvmpipe.*OpenGL.*");

    final GlClock clock;
    final boolean isLlvmpipe;
    final boolean isTileBased;
    final @Nullable DrawSampler sampler;
    final List<GlQueue> queues = new CopyOnWriteArrayList<>();

    /** The context that was current when the last frame ended. */
    volatile @Nullable GlContext framesContext;

    /** {@link #worked} must hear of the draws after this many. */
    volatile long drawsToNotice = Integer.MAX_VALUE;

    volatile boolean gaveWay;

    private final Contexts contexts;
    private final GlNaming naming;
    private final long[] window = new long[1];
    private volatile @Nullable Thread framesThread;
    private volatile boolean swapSeen;
    private volatile boolean closed;

    GlDevice(DeviceInfo info, GlClock clock, Contexts contexts, GlNaming naming) {
        super(
                info.withCalibration(clock.isKnown),
                contexts.options,
                new DeviceHealth(contexts.options, contexts.reporter),
                NO_PASSES,
                System.nanoTime());
        this.clock = clock;
        this.contexts = contexts;
        this.naming = naming;
        isLlvmpipe = LLVMPIPE.matcher(info.name()).matches()
                && clock.isKnown == clock.hasTimestamps
                && clock.validBits == Long.SIZE;
        isTileBased = TILE_BASED.matcher(info.name()).find();
        sampler = contexts.options.draws() ? new DrawSampler(health) : null;
        notes.wordNoFrameEnd(NO_FRAME_END);
        frames.ends.alwaysHasWindow();
        if (!clock.hasTimestamps) {
            say(GlCause.ELAPSED_ONLY);
        }
    }

    /** One thread at a time may call it. */
    GlQueue addQueue(GlContext context) {
        BitSet taken = new BitSet();
        queues.forEach(other -> taken.set(other.index));
        GlQueue queue = new GlQueue(context, this, frames, contexts.options, taken.nextClearBit(0));
        queues.add(queue);
        return queue;
    }

    /** The context has ended, and so has the window that it swapped last. */
    void removeQueue(GlQueue gone, long lastWindow) {
        synchronized (naming) {
            queues.remove(gone);
            frames.ends.swapchainDestroyed(lastWindow);
            if (queues.isEmpty() && !closed) {
                framesContext = null;
                framesThread = null;
                frames.interrupt();
            }
        }
    }

    /** True if a begin stamp tells, on the host's clock, when its piece reached an idle GPU. */
    boolean showsArrivals() {
        return clock.isKnown && !isLlvmpipe;
    }

    boolean submitsAreFrames() {
        return frames.ends.endsAtSubmit();
    }

    boolean endsFramesElsewhere(GlContext context) {
        GlContext ending = framesContext;
        return ending != null && ending != context;
    }

    /** True for a context that shows nothing, and is not on the thread that does. A loader's is one. */
    boolean isInBackground(GlContext context) {
        Thread thread = framesThread;
        return !context.showsFrames && thread != null && thread != context.thread && !submitsAreFrames();
    }

    /** Returns true if these draws show that the swaps have stopped. */
    boolean worked(GlContext context, int draws) {
        synchronized (naming) {
            return !isInBackground(context) && frames.worked(draws, System.nanoTime());
        }
    }

    /** The host has swapped a window. That need not be the window of the {@code current} context. */
    void swapped(long swappedWindow, @Nullable GlContext current) {
        swapSeen = true;
        synchronized (naming) {
            window[0] = swappedWindow;
            // With several windows, the swaps of only one end frames.
            if (!closed && frames.presented(window, 1, FrameMark.NONE, Signals.NONE, System.nanoTime())) {
                frameEnded(current);
            }
        }
    }

    void endFrameAtFlush(GlContext current) {
        synchronized (naming) {
            frames.closeFrame();
            frames.end(System.nanoTime());
            frameEnded(current);
        }
    }

    @Override
    public void frameMethodEntered() {
        GlQueue queue = currentQueue();
        if (queue != null) {
            synchronized (queue.context) {
                queue.frameMethodEntered(!swapSeen);
            }
        }
    }

    @Override
    public void endFrame() {
        queues.forEach(any -> any.passes.cut());
        GlQueue queue = currentQueue();
        if (queue != null) {
            synchronized (queue.context) {
                queue.beforeFrameEnd();
            }
        }
        synchronized (naming) {
            if (!closed) {
                frames.endByProgram(System.nanoTime());
                frameEnded(queue == null ? null : queue.context);
            }
        }
        if (queue != null) {
            queue.harvestAll();
        }
    }

    @Override
    public void cut() {
        queues.forEach(any -> any.passes.cut());
        GlQueue queue = currentQueue();
        if (queue != null) {
            synchronized (queue.context) {
                queue.passes.submit();
            }
        }
    }

    @Override
    public boolean settle(Flush flush) {
        GlQueue queue = currentQueue();
        if (queue != null) {
            queue.harvestAll();
        }
        synchronized (naming) {
            return closed || frames.settle(flush, System.nanoTime());
        }
    }

    @Override
    public void tick() {
        long nowNanos = System.nanoTime();
        for (GlQueue queue : queues) {
            if (endsFramesElsewhere(queue.context)) {
                synchronized (queue.context) {
                    queue.batches.review(nowNanos);
                }
            }
        }
        if (!closed) {
            notes.explain(nowNanos, false);
        }
    }

    @Override
    public void finish() {
        close(GlCause.UNREAD);
    }

    @Override
    public void giveWay() {
        gaveWay = !closed;
        close(GlCause.GAVE_WAY);
    }

    @Override
    public NameDirectory labels() {
        return naming.names;
    }

    @Override
    public @Nullable DrawSource draws() {
        return sampler;
    }

    @Override
    public @Nullable ClockReading readClock() {
        return clock.reading();
    }

    @Override
    public boolean closed() {
        return closed;
    }

    private void frameEnded(@Nullable GlContext current) {
        naming.nextFrame();
        if (sampler != null) {
            sampler.frameEnded();
        }
        if (current != null) {
            current.showsFrames = true;
            framesContext = current;
            framesThread = Thread.currentThread();
        }
        drawsToNotice = frames.usualWork() > 0 ? frames.usualWork() : Integer.MAX_VALUE;
    }

    private @Nullable GlQueue currentQueue() {
        GlQueue queue = closed ? null : GlCalls.queueOf(contexts.current());
        return queue != null && queue.device == this ? queue : null;
    }

    private void close(GlCause cause) {
        for (GlQueue queue : queues) {
            synchronized (queue.context) {
                queue.batches.giveUp(cause);
            }
        }
        synchronized (naming) {
            if (!closed) {
                notes.explain(System.nanoTime(), true);
                closed = true;
            }
        }
    }
}
