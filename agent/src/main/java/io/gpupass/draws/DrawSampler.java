package io.gpupass.draws;

import io.gpupass.frames.Cause;
import io.gpupass.frames.DeviceHealth;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawSample;
import io.gpupass.model.DrawSource;
import io.gpupass.naming.rules.Batch;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the draws of one device that are sampled in each frame.
 *
 * <p>A stack walk takes microseconds, so a frame can afford only a few. The frame's draws are numbered as they are
 * recorded, and cut into stretches. Each frame samples one stretch, and a sweep visits every stretch once, in a random
 * order so that no rhythm of the program matches it. Every draw thus has the same chance: one in the sweep's length.
 *
 * <p>Every second sweep takes the order of the one before backwards. A stretch then gets one even frame and one odd
 * frame, so a pass that runs in every other frame is sampled exactly as often as it should be.
 *
 * <p>Thousands of draws take many seconds to sweep. So when their number has doubled, one quick sweep with longer
 * stretches gives a first result.
 */
public final class DrawSampler implements DrawSource {
    /** A stretch has this many draws, except in a quick sweep. */
    public static final int STRETCH = 16;

    /** A quick sweep takes this many frames, or more if its stretches would otherwise be longer than the second number. */
    private static final int QUICK_FRAMES = 64;

    private static final int MAX_QUICK_STRETCH = 512;

    /** Buffers that are recorded once may take this many stack walks. Each frame adds a stretch's worth again. */
    static final int MAX_RESUBMITTED_WALKS = 8_192;

    /** No frame takes more stack walks. The first is sampled whole up to this, so that a short program has a result. */
    private static final int MAX_WALKS = 1_024;

    private static final int MAX_SPREAD_FRAMES = 2_048;

    /** A sweep is sized for the largest of this many recent frames at least. */
    private static final int MEMORY_FRAMES = 64;

    /**
     * A turn is one frame of a sweep. It says which stretch that frame samples.
     *
     * @param first the number of the first sampled draw
     * @param draws how many are sampled
     * @param span the numbers of draws wrap around at this value
     * @param word the {@link DrawSample#turn()} of its samples
     */
    record Turn(int first, int draws, int span, long word) {}

    private static final Cause TABLE_FULL = () -> "Draws have " + DrawTable.MAX_NODES
            + " distinct stack frames, tags and pipelines, which is the limit."
            + " The time of new ones goes to the callers that are known. Keep numbers that change out of tags.";
    private static final Cause TOO_MANY_RESUBMITTED = () -> "Command buffers that are recorded once hold more than "
            + MAX_RESUBMITTED_WALKS + " draws, which is the limit. The time of the other draws is shown as <no stack>.";

    /** The turn of the open frame. */
    volatile Turn turn = new Turn(0, STRETCH, STRETCH, DrawSample.turn(1, 0, 1));

    private final DrawTable table;
    private final DeviceHealth health;
    private final AtomicInteger numbered = new AtomicInteger();
    private final AtomicInteger walksLeft = new AtomicInteger(MAX_WALKS);
    private final AtomicInteger resubmittedWalksLeft = new AtomicInteger(MAX_RESUBMITTED_WALKS);
    private volatile int leastFrames = 1;

    // The rest belongs to the thread that ends a frame.

    private final SplittableRandom random;
    private int[] order = {0};
    private int visited;
    private boolean backwards;
    private int sweep = 1;
    private int stretchDraws = STRETCH;
    private int stretchesBefore = 1;
    private int remembered;
    private int mostDraws;
    private int mostDrawsBefore;

    public DrawSampler(DeviceHealth health) {
        this(health, new SplittableRandom());
    }

    DrawSampler(DeviceHealth health, SplittableRandom random) {
        this.random = random;
        this.health = health;
        table = new DrawTable(() -> health.say(TABLE_FULL));
    }

    /** Moves on to the next stretch. One thread at a time may call this. A frame without draws does not count. */
    public void frameEnded() {
        resubmittedWalksLeft.set(Math.min(resubmittedWalksLeft.get() + STRETCH, MAX_RESUBMITTED_WALKS));
        int draws = numbered.getAndSet(0);
        if (draws == 0) {
            return;
        }
        mostDraws = Math.max(mostDraws, draws);
        remembered++;
        if (++visited == order.length) {
            beginSweep();
        }
        int stretch = backwards ? order[order.length - 1 - visited] : pickStretch();
        turn = new Turn(
                stretch * stretchDraws,
                stretchDraws,
                order.length * stretchDraws,
                DrawSample.turn(sweep, visited, order.length));
        // The numbers wrap around in a frame that has outgrown its sweep, so it samples several stretches.
        int wanted = (draws / turn.span + 2) * stretchDraws;
        walksLeft.set(Math.max(walksLeft.get(), Math.min(wanted, MAX_WALKS)));
    }

    /** This is one step of a shuffle: it picks among the stretches that the sweep has yet to visit. */
    private int pickStretch() {
        int pick = random.nextInt(visited, order.length);
        int stretch = order[pick];
        order[pick] = order[visited];
        order[visited] = stretch;
        return stretch;
    }

    /** A sweep that is spread over more frames than it needs has stretches without draws, in which nothing is stamped. */
    private void beginSweep() {
        int stretches = Math.min((Math.max(mostDraws, mostDrawsBefore) - 1) / STRETCH + 1, DrawSample.MAX_SWEEP_FRAMES);
        int quickFrames = Math.max(QUICK_FRAMES, (stretches * STRETCH - 1) / MAX_QUICK_STRETCH + 1);
        int frames =
                Math.max(leastFrames, stretches > 2 * stretchesBefore ? Math.min(stretches, quickFrames) : stretches);
        stretchesBefore = stretches;
        backwards = !backwards && stretches <= order.length && frames < 2 * order.length;
        if (!backwards && frames != order.length) {
            order = new int[frames];
            for (int i = 0; i < frames; i++) {
                order[i] = i;
            }
        }
        stretchDraws = Math.max(STRETCH, (stretches * STRETCH - 1) / order.length + 1);
        if (remembered >= MEMORY_FRAMES) {
            mostDrawsBefore = mostDraws;
            mostDraws = 0;
            remembered = 0;
        }
        visited = 0;
        sweep++;
    }

    @Override
    public DrawNode node(int id) {
        return table.node(id);
    }

    @Override
    public void spreadOver(int frames) {
        leastFrames = Math.min(frames, MAX_SPREAD_FRAMES);
    }

    /** Returns how many draws the open frame samples. */
    public int stretch() {
        return turn.draws;
    }

    boolean hasWalks(boolean resubmitted) {
        return (resubmitted ? resubmittedWalksLeft : walksLeft).get() > 0;
    }

    /** Hands out numbers for this many draws of the open frame, and returns the first. */
    int number(int draws) {
        return numbered.getAndAdd(draws) & Integer.MAX_VALUE;
    }

    /** Returns the node of the draw that the calling thread is about to make. */
    DrawNode nodeOf(boolean resubmitted, @Nullable String tag, DrawCursor.Wing wing) {
        Batch batch = ThreadRules.drawnBatch();
        JavaStack stack = !takeWalk(resubmitted) ? null : batch != null ? batch.stack() : Stacks.walk();
        return stack == null ? table.unwalked() : table.of(stack, tag, batch != null, wing.pipeline());
    }

    /** Takes one walk from the budget of the frame, or from that of the buffers that are recorded once. */
    private boolean takeWalk(boolean resubmitted) {
        AtomicInteger left = resubmitted ? resubmittedWalksLeft : walksLeft;
        boolean granted = left.get() > 0 && left.getAndDecrement() > 0;
        if (resubmitted && !granted) {
            health.say(TOO_MANY_RESUBMITTED);
        }
        return granted;
    }
}
