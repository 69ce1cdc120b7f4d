package io.gpupass.analysis.flame;

/** What a flame graph can show. Each constant is a value of {@code flame --of}, and flame.js words its unit. */
public enum FlameKind {
    GPU(
            "GPU time of a frame",
            "It has no samples of draws, so it shows passes alone. Record with draws=on to see inside them."
                    + " If it was on, record for longer."),
    CPU("Render thread in a frame", "no samples of the render thread in it; record with cpu=on"),
    HITCHES("Render thread in a hitch", ""),
    DRAWS("Draws of a frame", "no counts of draws by stack in it; record with draws=on, or for longer"),
    MEMORY("Live GPU memory", "no GPU memory in it; record with memory=on");

    final String title;

    /** Says what to do if the stacks are not {@link FlameStacks#measured}. */
    public final String notMeasured;

    FlameKind(String title, String notMeasured) {
        this.title = title;
        this.notMeasured = notMeasured;
    }

    /** Amounts are rounded to this many decimals. A draw in every tenth frame is 0.1 draws a frame. */
    int decimals() {
        return this == DRAWS ? 3 : 0;
    }
}
