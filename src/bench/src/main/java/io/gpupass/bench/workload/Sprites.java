package io.gpupass.bench.workload;

/** Ten thousand small draws with some arithmetic before each, as in a game that its render thread limits. */
final class Sprites {
    private static final int DRAWS = 10_000;

    /** About half a microsecond. A count, unlike a wait for the clock, takes longer if the thread is held up. */
    private static final int STEPS = 300;

    private long position = 1;

    void draw(Runnable drawOne) {
        for (int i = 0; i < DRAWS; i++) {
            move();
            drawOne.run();
        }
    }

    private void move() {
        long next = position;
        for (int i = 0; i < STEPS; i++) {
            next = (next ^ next >>> 31) * 0x9E3779B97F4A7C15L;
        }
        position = next;
    }
}
