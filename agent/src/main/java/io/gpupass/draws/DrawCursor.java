package io.gpupass.draws;

import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawSample;
import io.gpupass.naming.rules.ThreadRules;
import org.jspecify.annotations.Nullable;

/**
 * Follows the draws of one command buffer or context, for one thread at a time.
 *
 * <p>A timestamp after each small draw would take longer than the draw. So the cursor stamps only where a sampled
 * stretch begins or ends, and where the stack, a line in it, the tag or the pipeline changes within it.
 */
public final class DrawCursor implements ThreadRules.Sampling {
    /** Writes the timestamps in one graphics API. */
    public interface Wing {
        /** Returns true if two more timestamps can be written here. It may set queries aside for them. */
        boolean hasTwoStamps();

        /** Writes a timestamp that is taken once all earlier work is complete, and returns a number for it. */
        int stamp();

        /** Names the pipeline or program of the draw that is about to be made. It is empty if that is unknown. */
        String pipeline();

        /** Notes a sample of the open pass. The last four arguments are for its {@link DrawSample}, in packed form. */
        void sample(int beginStamp, int endStamp, int node, long turn, long counts, long sizes);
    }

    /** At most this many draw numbers are taken from the sampler at a time. */
    private static final int MAX_TAKEN = 64;

    private final SampleCounter counter;

    private final DrawSampler sampler;
    private final Wing wing;
    private boolean resubmitted;

    /** This is the number of the next draw. Of the numbers taken from the sampler, {@link #left} are unused. */
    private int next;

    private int left;
    private int lastTaken;
    private DrawSampler.Turn turn;

    /** This many of the next draws are known to lie outside the stretch. Nearly every draw only counts this down. */
    private int unsampled;

    /** This is the node that the draws since {@link #beginStamp} have in common. It is null outside a sample. */
    private @Nullable DrawNode open;

    private int beginStamp;

    /** The caller tells {@code counter} of the binds and of the size of each draw. */
    public DrawCursor(DrawSampler sampler, Wing wing, SampleCounter counter) {
        this.counter = counter;
        this.sampler = sampler;
        this.wing = wing;
        turn = sampler.turn;
    }

    /**
     * Starts a Vulkan recording or an OpenGL frame. Pass {@code resubmitted} if the recording will run in many frames.
     * No later frame could sample another stretch of it, so all of its draws are sampled.
     */
    public void begin(boolean resubmitted) {
        this.resubmitted = resubmitted;
        left = 0;
        unsampled = 0;
        lastTaken = 0;
        open = null;
    }

    /** Call this before each draw or dispatch of a pass that is timed. */
    public void draw() {
        // The rules must hear of every draw, to tell a tag that was used from one that is meant for the next pass.
        String tag = ThreadRules.tag(this);
        if (unsampled > 0) {
            unsampled--;
        } else if ((resubmitted || isInStretch()) && (open != null || wing.hasTwoStamps())) {
            include(sampler.nodeOf(resubmitted, tag, wing));
            counter.add();
        } else if (open != null) {
            pause();
        }
        counter.next();
    }

    @Override
    public boolean maySampleNextDraw() {
        return (unsampled == 0 && sampler.hasWalks(resubmitted)) || sampler.turn.word() != turn.word();
    }

    /** Ends the open sample. Call this before a pass ends, and before work in it that is not a draw. */
    public void pause() {
        if (open != null) {
            close(open);
            open = null;
        }
    }

    private boolean isInStretch() {
        if (left == 0) {
            takeNumbers();
        }
        int pastFirst = Math.floorMod(next - turn.first(), turn.span());
        boolean inStretch = pastFirst < turn.draws();
        int draws = inStretch ? 1 : Math.min(left, turn.span() - pastFirst);
        unsampled = draws - 1;
        left -= draws;
        next += draws;
        return inStretch;
    }

    /** Takes twice as many numbers each time, so that threads rarely contend and a small buffer wastes few. */
    private void takeNumbers() {
        DrawSampler.Turn now = sampler.turn;
        if (now.word() != turn.word()) {
            pause();
        }
        turn = now;
        lastTaken = Math.min(Math.max(1, 2 * lastTaken), MAX_TAKEN);
        left = lastTaken;
        next = sampler.number(left) % turn.span();
    }

    private void include(DrawNode node) {
        DrawNode before = open;
        if (before == null) {
            beginStamp = wing.stamp();
            counter.beginSample();
            open = node;
        } else if (before.id() != node.id() && wing.hasTwoStamps()) {
            beginStamp = close(before);
            counter.beginSample();
            open = node;
        } else {
            open = before.sharedWith(node);
        }
    }

    private int close(DrawNode node) {
        int endStamp = wing.stamp();
        wing.sample(
                beginStamp,
                endStamp,
                node.id(),
                resubmitted ? DrawSample.EVERY_FRAME : turn.word(),
                counter.counts(),
                counter.sizes());
        return endStamp;
    }
}
