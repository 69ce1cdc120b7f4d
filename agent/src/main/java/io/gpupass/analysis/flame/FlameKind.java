package io.gpupass.analysis.flame;

import io.gpupass.analysis.Summary;

/** What a flame graph can show. Each constant is a value of {@code flame --of}. */
public enum FlameKind {
    GPU(
            "GPU time of a frame",
            Unit.NANOSECONDS,
            "It has no samples of draws, so it shows passes alone. Record with draws=on to see inside them."
                    + " If it was on, record for longer."),
    CPU("Render thread in a frame", Unit.NANOSECONDS, "no samples of the render thread in it; record with cpu=on"),
    HITCHES("Render thread in a hitch", Unit.NANOSECONDS, ""),
    DRAWS("Draws of a frame", Unit.DRAWS, "no counts of draws by stack in it; record with draws=on, or for longer"),
    MEMORY("Live GPU memory", Unit.BYTES, "no GPU memory in it; record with memory=on");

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

    final String title;
    final Unit unit;

    /** Says what to do if the stacks are not {@link FlameStacks#measured}. */
    public final String notMeasured;

    FlameKind(String title, Unit unit, String notMeasured) {
        this.title = title;
        this.unit = unit;
        this.notMeasured = notMeasured;
    }

    /** With {@code lines}, a method's box is {@code Class.method:41}. */
    FlameStacks stacks(Summary summary, boolean lines) {
        return switch (this) {
            case GPU -> GpuStacks.of(summary, lines);
            case CPU -> CpuStacks.ofFrames(summary, lines);
            case HITCHES -> CpuStacks.ofHitches(summary, lines);
            case DRAWS -> GpuStacks.ofDraws(summary, lines);
            case MEMORY -> MemoryStacks.of(summary, lines);
        };
    }
}
