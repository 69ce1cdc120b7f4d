package io.gpupass.bench.driver;

import io.gpupass.bench.worker.DrawShares;
import io.gpupass.bench.worker.Footprint;
import io.gpupass.bench.worker.GpuMemory;
import io.gpupass.bench.worker.Host;
import io.gpupass.bench.worker.Request;
import io.gpupass.bench.worker.Sample;
import io.gpupass.bench.worker.Totals;
import io.gpupass.bench.worker.Verdict;
import io.gpupass.bench.workload.Assets;
import io.gpupass.bench.workload.Churn;
import io.gpupass.bench.workload.GlRenderer;
import io.gpupass.bench.workload.Gpus;
import io.gpupass.bench.workload.Landscape;
import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.SlowProgram;
import io.gpupass.bench.workload.Stamps;

/** Every request stands here, because a worker loads the class of each lambda and lacks the driver's libraries. */
final class Requests {
    private Requests() {}

    static Request<String> open(boolean present) {
        return host -> host.open(present);
    }

    static Request<?> open(Row row) {
        boolean present = row.shape().present();
        return row.isVulkan10() ? openVulkan10(present) : open(present);
    }

    private static Request<Boolean> openVulkan10(boolean present) {
        return host -> host.openVulkan10(present);
    }

    static Request<Boolean> openCounted() {
        return Host::openCounted;
    }

    static Request<Boolean> hasLayer(String name) {
        return host -> Gpus.layers().contains(name);
    }

    static Request<Boolean> build(Shape shape, Stamps stamps, boolean labelled) {
        return host -> host.build(shape, stamps, labelled);
    }

    static Request<Boolean> build(Landscape landscape, Stamps stamps, int steps) {
        return host -> host.build(landscape, stamps, steps);
    }

    static Request<String> describeOpenGl() {
        return host -> GlRenderer.describe();
    }

    static Request<Boolean> buildOpenGl(Shape shape, int emptyDraws, Stamps stamps, boolean labelled) {
        return host -> host.buildOpenGl(shape, emptyDraws, stamps, labelled);
    }

    static Request<Boolean> buildOpenGlEs(Shape shape, Stamps stamps) {
        return host -> host.buildOpenGlEs(shape, stamps);
    }

    static Request<Boolean> hideTimestamps() {
        return Host::hideTimestamps;
    }

    static Request<Integer> buildSlow(int steps) {
        return host -> host.buildSlow(steps);
    }

    static Request<double[]> playSlow(SlowProgram.Kind kind, SlowProgram.Timing timing, long durationNs) {
        return host -> host.playSlow(kind, timing, durationNs);
    }

    static Request<Verdict> judgeSlow(SlowProgram.Kind kind, long durationNs) {
        return host -> host.judgeSlow(kind, durationNs);
    }

    static Request<double[]> playBusy(long durationNs, boolean afterReset) {
        return host -> host.playBusy(durationNs, afterReset);
    }

    static Request<Double> cpuPercent(String method) {
        return host -> host.cpuPercent(method);
    }

    static Request<Double> passNs(long durationNs) {
        return host -> host.passNs(durationNs);
    }

    static Request<double[]> busyNsOfFrames(int frames) {
        return host -> host.busyNsOfFrames(frames);
    }

    static Request<Boolean> resetTotals() {
        return Host::resetTotals;
    }

    static Request<DrawShares> drawShares(String pass) {
        return host -> host.drawShares(pass);
    }

    static Request<Boolean> run(int steps, int frames) {
        return host -> host.run(steps, frames);
    }

    static Request<Sample> turn(long durationNs) {
        return host -> host.turn(durationNs);
    }

    static Request<Sample> firstFrames(int steps, int from, int to) {
        return host -> host.firstFrames(steps, from, to);
    }

    static Request<Integer> calibrate(double passNs) {
        return host -> host.calibrate(passNs);
    }

    static Request<double[]> takePassNs() {
        return Host::takePassNs;
    }

    static Request<Boolean> pause() {
        return Host::pause;
    }

    static Request<Totals> totals(boolean timing) {
        return host -> host.totals(timing);
    }

    static Request<Boolean> churn(Churn churn) {
        return host -> host.churn(churn);
    }

    static Request<Long> load(Assets assets) {
        return host -> assets.load();
    }

    static Request<Boolean> allocate(int deviceBytes, int mappedBytes) {
        return host -> host.allocate(deviceBytes, mappedBytes);
    }

    static Request<GpuMemory> gpuMemory() {
        return host -> GpuMemory.read();
    }

    static Request<Footprint> footprint() {
        return Host::footprint;
    }
}
