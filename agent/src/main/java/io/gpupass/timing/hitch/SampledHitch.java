package io.gpupass.timing.hitch;

import io.gpupass.model.Hitch;
import io.gpupass.timing.cpu.CpuShare;
import java.util.List;

/** A hitch, and the render thread's samples of the frame in which it was noticed. */
public record SampledHitch(Hitch hitch, List<CpuShare> samples) {}
