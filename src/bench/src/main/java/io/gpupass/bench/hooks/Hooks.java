package io.gpupass.bench.hooks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

/**
 * The agent's own Java code, in nanoseconds a pass on each thread. JMH's error is a 99.9% interval over the iterations,
 * so there are many short ones: with five, it is four times their standard deviation.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Hooks.PASSES)
// The agent opens java.lang to itself. Without that, each stack walk would be decoded.
@Fork(
        value = 3,
        jvmArgsAppend = {"--enable-native-access=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED"})
@Warmup(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 12, time = 80, timeUnit = TimeUnit.MILLISECONDS)
public class Hooks {
    /** Whole frames of either size. */
    static final int PASSES = 7_680;

    /** Recording, submit and harvest. */
    @Benchmark
    public void frame(SharedDevice device, HostThread host) {
        for (int pass = 0; pass < PASSES; pass += device.passes) {
            host.record();
            host.submit();
        }
    }

    /** The worst case of the device's one lock: every thread submits as fast as it can, each to its own queue. */
    @Benchmark
    @Threads(Threads.MAX)
    public void frameOnAllCores(SharedDevice device, HostThread host) {
        frame(device, host);
    }

    @Benchmark
    public void recording(SharedDevice device, HostThread host) {
        for (int pass = 0; pass < PASSES; pass += device.passes) {
            host.record();
        }
    }

    @Benchmark
    @Threads(Threads.MAX)
    public void recordingOnAllCores(SharedDevice device, HostThread host) {
        recording(device, host);
    }
}
