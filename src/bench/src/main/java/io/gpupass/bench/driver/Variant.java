package io.gpupass.bench.driver;

import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.Stamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Who times the passes, and how. */
enum Variant {
    BARE(Stamps.NONE, Agent.ABSENT),
    FLOOR(Stamps.PAIRS, Agent.ABSENT),
    /** The control: how far it lies from the floor is what the run cannot resolve. */
    FLOOR_AGAIN(Stamps.PAIRS, Agent.ABSENT),
    FLOOR_COPIED(Stamps.PAIRS_COPIED, Agent.ABSENT),
    FLOOR_UNLABELLED(Stamps.PAIRS, Agent.ABSENT),
    SHARED(Stamps.SHARED, Agent.ABSENT),
    AGENT(Stamps.NONE, Agent.ON),
    UNLABELLED(Stamps.NONE, Agent.ON),
    STATS(Stamps.NONE, Agent.ON),
    DRAWS(Stamps.NONE, Agent.ON),
    /** A program without labels, whose passes and draws are named by rules. */
    RULES(Stamps.NONE, Agent.ON),
    /** All that the command {@code run} switches on: draws, the render thread, memory and a recording. */
    RUN(Stamps.NONE, Agent.ON),
    /** The same, and rules. */
    ALL(Stamps.NONE, Agent.ON),
    CPU(Stamps.NONE, Agent.ON),
    MEMORY(Stamps.NONE, Agent.ON),
    RECORD(Stamps.NONE, Agent.ON),
    PAUSED(Stamps.NONE, Agent.PAUSED),
    OFF(Stamps.NONE, Agent.OFF),
    BOTH(Stamps.PAIRS, Agent.ON),
    OVERLAY(Stamps.NONE, Agent.ABSENT);

    enum Agent {
        ABSENT,
        OFF,
        PAUSED,
        ON;

        boolean started() {
            return this == PAUSED || this == ON;
        }
    }

    private static final int DEFAULT_QUERIES = 512;

    final Stamps stamps;
    final Agent agent;

    Variant(Stamps stamps, Agent agent) {
        this.stamps = stamps;
        this.agent = agent;
    }

    static Variant parse(String text) {
        for (Variant variant : values()) {
            if (variant.toString().equalsIgnoreCase(text.strip())) {
                return variant;
            }
        }
        throw new IllegalArgumentException("the variants are " + List.of(values()));
    }

    boolean labelled() {
        return this != UNLABELLED && this != RULES && this != FLOOR_UNLABELLED;
    }

    boolean records() {
        return this == RECORD || this == RUN || this == ALL;
    }

    /**
     * Labels cost the driver something, so a program without them is held against a floor without them. What
     * {@code run} switches on, or {@code cpu=on}, is held against the agent with its default options.
     */
    Variant floor() {
        return this == RUN || this == CPU ? AGENT : labelled() ? FLOOR : FLOOR_UNLABELLED;
    }

    /** The overlay needs presents; and without labels the agent rightly joins a buffer's dispatches into one pass. */
    boolean suits(Shape shape) {
        return this == OVERLAY ? shape.present() : labelled() || !shape.compute() || shape.submitPerPass();
    }

    /** The agent's options: its limits are raised only as far as the shape needs. */
    List<String> options(Shape shape) {
        List<String> options = new ArrayList<>();
        if (2 * shape.passes() > DEFAULT_QUERIES) {
            options.add("queries=" + 2 * shape.passes());
        }
        if (this == MEMORY) {
            options.add("memory=on");
        }
        if (this == STATS) {
            options.add("stats=on");
        }
        if (this == DRAWS) {
            options.add("draws=on");
        }
        if (this == CPU) {
            options.add("cpu=on");
        }
        if (this == RUN || this == ALL) {
            options.addAll(List.of("draws=on", "cpu=on", "memory=on"));
        }
        if (this == RULES || this == ALL) {
            options.add("name=Recorder.recordPass:arg2;GlRenderer.drawPass:arg0");
            options.add("tag=RasterPass.record:this.vertices");
        }
        return agent.started() ? options : List.of();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
