package io.gpupass.analysis.flame;

import io.gpupass.analysis.Summary;

/** What a flame graph can show. Each constant is a value of {@code flame --of}. */
@SuppressWarnings("ImmutableEnumChecker") // A finder is a reference to a static method.
public enum FlameKind {
    GPU(
            "GPU time of a frame",
            Unit.NANOSECONDS,
            "It has no samples of draws, so it shows passes alone. Record with draws=on to see inside them."
                    + " If it was on, record for longer.",
            GpuStacks::of),
    CPU(
            "Render thread in a frame",
            Unit.NANOSECONDS,
            "no samples of the render thread in it; record with cpu=on",
            CpuStacks::ofFrames),
    HITCHES("Render thread in a hitch", Unit.NANOSECONDS, "", CpuStacks::ofHitches),
    DRAWS(
            "Draws of a frame",
            Unit.DRAWS,
            "no counts of draws by stack in it; record with draws=on, or for longer",
            GpuStacks::ofDraws),
    MEMORY("Live GPU memory", Unit.BYTES, "no GPU memory in it; record with memory=on", MemoryStacks::of);

    /** What the amounts count. flame.js words each of them. */
    enum Unit {
        NANOSECONDS(0),
        DRAWS(3),
        BYTES(0);

        /** Amounts are rounded to this many decimals. A draw in every tenth frame is 0.1 draws a frame. */
        final int decimals;

        Unit(int decimals) {
            this.decimals = decimals;
        }
    }

    /** Finds a kind's stacks. With {@code lines}, a method's box is {@code Class.method:41}. */
    interface Finder {
        FlameStacks stacks(Summary summary, boolean lines);
    }

    final String title;
    final Unit unit;

    /** Says what to do if the stacks are not {@link FlameStacks#measured}. */
    public final String notMeasured;

    final Finder finder;

    FlameKind(String title, Unit unit, String notMeasured, Finder finder) {
        this.title = title;
        this.unit = unit;
        this.notMeasured = notMeasured;
        this.finder = finder;
    }
}
