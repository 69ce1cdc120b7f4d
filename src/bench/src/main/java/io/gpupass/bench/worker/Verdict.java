package io.gpupass.bench.worker;

import java.io.Serializable;

/** What the agent says limits a program, and the mean nanoseconds of each of its passes and then of a frame. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Verdict(String bound, double[] ns) implements Serializable {}
