package io.gpupass.bench.driver;

import io.gpupass.bench.worker.Totals;
import io.gpupass.bench.workload.Renderer;
import io.gpupass.bench.workload.Shape;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One variant's JVM in a tournament, step by step. */
final class Player {
    /** However slow the device, enough for the agent's pools to reach their size. */
    private static final int SETTLING_FRAMES = 48;

    final Jvm jvm;
    final Variant variant;
    final Outcome outcome;

    private final Row row;
    private @Nullable Totals atStart;

    Player(Launcher launcher, Row row, Variant variant, Outcome outcome) {
        this.row = row;
        this.variant = variant;
        this.outcome = outcome;
        jvm = new Jvm(launcher, row.name(), variant, variant.options(row.shape()), row.jvmFlags());
        if (row.isEs()) {
            jvm.send(Requests.buildOpenGlEs(row.shape(), variant.stamps));
        } else if (row.isOpenGl()) {
            jvm.send(Requests.buildOpenGl(row.shape(), row.emptyDraws(), variant.stamps, variant.labelled()));
            if (row.hidesTimestamps()) {
                jvm.send(Requests.hideTimestamps());
            }
        } else {
            jvm.send(Requests.open(row));
            jvm.send(Requests.build(row.shape(), variant.stamps, variant.labelled()));
        }
        jvm.send(Requests.run(0, 1));
        jvm.send(variant.agent == Variant.Agent.PAUSED ? Requests.pause() : Requests.totals(variant.agent.started()));
    }

    /** Waits for what the constructor began, which all players do at once. */
    void awaitReady() {
        for (int request = 0; request < (row.isOpenGl() && !row.hidesTimestamps() ? 3 : 4); request++) {
            jvm.receive();
        }
    }

    /** Passes with no work make the same calls many times faster, which is what the JIT compiler needs. */
    void warmUp(long durationNs) {
        row.churns().forEach(churn -> jvm.ask(Requests.churn(churn)));
        jvm.ask(Requests.run(0, SETTLING_FRAMES));
        jvm.ask(Requests.turn(durationNs));
    }

    void load(int steps) {
        jvm.ask(Requests.run(steps, Renderer.IN_FLIGHT));
        jvm.ask(Requests.takePassNs());
    }

    void startCounting() {
        atStart = totals();
    }

    void turn(long durationNs) {
        outcome.samples.add(jvm.ask(Requests.turn(durationNs)));
    }

    void collect() {
        Totals run = totals().since(Objects.requireNonNull(atStart));
        Checks.timing(variant, run);
        if (variant == Variant.STATS && row.passNs() > 0) {
            Checks.statistics(run);
        }
        outcome.timedPasses += run.timedPasses();
        outcome.ownPassNs.add(jvm.ask(Requests.takePassNs()));
        double frames = (double) run.submittedPasses() / row.shape().passes();
        outcome.agentPassNs.add(IntStream.range(0, row.shape().passes())
                .mapToDouble(pass -> run.labelMs().getOrDefault(Shape.label(pass), Double.NaN) * 1e6 / frames)
                .toArray());
        jvm.dismiss();
    }

    void finish() {
        jvm.finish();
        Checks.output(variant, jvm.folder);
    }

    private Totals totals() {
        return jvm.ask(Requests.totals(variant.agent.started()));
    }
}
