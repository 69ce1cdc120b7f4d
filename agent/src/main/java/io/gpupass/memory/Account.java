package io.gpupass.memory;

import io.gpupass.stacks.JavaStack;

/** The sums of one stack's objects of one kind. The table's lock guards it. */
final class Account {
    /** The longer stretches find a leak that comes only now and then, such as once a second. */
    private static final int[] STRETCH_FRAMES = {100, 200, 600, 1_800, 5_400};

    final int id;
    final ObjectKind kind;
    final JavaStack stack;
    String name = "";

    private final Trend[] trends = new Trend[STRETCH_FRAMES.length];
    private long bytes;
    private long objects;
    private long peakBytes;
    private long peakLevel;
    private long lastGainFrame = -1;
    private long lowInFrame;

    // How things stood when the last frame ended, if they have changed in the frame that follows it.
    private long changedFrame;
    private long frameEndBytes;
    private long frameEndObjects;

    // What was made after loading, and has not been freed by the program.
    private long keptBytes;
    private long keptObjects;

    // What went with its device or context.
    private long abandonedBytes;
    private long abandoned;

    // A stack that frees objects needs as many at a time as it had when it first did so.
    private long firstFreeFrame = Long.MAX_VALUE;
    private long neededObjects;

    Account(int id, ObjectKind kind, JavaStack stack, long frame) {
        this.id = id;
        this.kind = kind;
        this.stack = stack;
        for (int i = 0; i < trends.length; i++) {
            trends[i] = new Trend(STRETCH_FRAMES[i], frame);
        }
    }

    void change(long frame, long moreBytes, int moreObjects, boolean afterLoading) {
        advance(frame);
        bytes += moreBytes;
        objects += moreObjects;
        if (afterLoading) {
            keptBytes += moreBytes;
            keptObjects += moreObjects;
        }
        // One level serves for both, since it grows with the objects of a kind that has no bytes.
        long level = bytes + objects;
        peakBytes = Math.max(peakBytes, bytes);
        peakLevel = Math.max(peakLevel, level);
        lastGainFrame = moreBytes + moreObjects > 0 ? frame : lastGainFrame;
        lowInFrame = Math.min(lowInFrame, level);
    }

    private void advance(long frame) {
        if (frame != changedFrame) {
            for (Trend trend : trends) {
                trend.add(changedFrame, lowInFrame, lastGainFrame == changedFrame);
                trend.advance(frame, bytes + objects, peakLevel, lastGainFrame);
            }
            changedFrame = frame;
            frameEndBytes = bytes;
            frameEndObjects = objects;
            lowInFrame = bytes + objects;
        }
    }

    void noteFree(long frame) {
        if (frame < firstFreeFrame) {
            firstFreeFrame = frame;
            neededObjects = objects;
        }
    }

    /** The object is about to be removed although the program has not freed it, so it must still count as kept. */
    void noteAbandoned(LiveObject object) {
        abandoned++;
        abandonedBytes += object.bytes;
        if (object.afterLoading) {
            keptBytes += object.bytes;
            keptObjects++;
        }
    }

    StackMemory read(long frame, boolean atFrameEnd) {
        advance(frame);
        // In a program without frames, what it never freed stands for what the last frame left.
        long endBytes = frame > 0 ? frameEndBytes : bytes + abandonedBytes;
        long endObjects = frame > 0 ? frameEndObjects : objects + abandoned;
        long level = frameEndBytes + frameEndObjects;
        double rise = 0;
        for (int i = 0; i < trends.length && rise == 0; i++) {
            rise = trends[i].risePerFrame(level);
        }
        // What a program frees after its last frame says nothing of what it needed.
        boolean keepsMore = objects + abandoned > (firstFreeFrame < frame ? neededObjects : 0);
        return new StackMemory(
                id,
                kind.word,
                stack,
                name,
                atFrameEnd ? endBytes : bytes,
                atFrameEnd ? endObjects : objects,
                peakBytes,
                rise > 0,
                rise > 0 ? rise * (double) frameEndBytes / (double) level : 0,
                keepsMore ? keptBytes : 0,
                keepsMore ? keptObjects : 0);
    }
}
