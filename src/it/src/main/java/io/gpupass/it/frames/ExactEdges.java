package io.gpupass.it.frames;

import static io.gpupass.it.probe.Operations.call;
import static io.gpupass.it.probe.Operations.flushedTotals;
import static io.gpupass.it.probe.Operations.measure;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import io.gpupass.it.probe.Operations;
import java.util.Set;
import java.util.TreeSet;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Flushes, resets, measures and ends frames through the MXBean, and never sleeps. */
public final class ExactEdges {
    private static final int ROUNDS = 30;

    private final Device device;
    private final Work work;
    private final VkCommandBuffer before;
    private final VkCommandBuffer main;
    private final VkCommandBuffer upload;

    private ExactEdges(Device device) {
        this.device = device;
        work = new Work(device);
        before = work.render("before");
        main = work.render("main");
        upload = work.transfer("upload");
    }

    public static void main(String[] args) {
        try (Device device = Setup.vulkan13().open()) {
            Jmx.await(Jmx.BEAN, () -> true);
            ExactEdges host = new ExactEdges(device);
            host.resetAndFlush();
            host.measurements();
            host.blockedGpu();
            host.ownFrames();
        }
    }

    private void resetAndFlush() {
        Set<String> results = new TreeSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            submit(before, 3);
            submit(upload, 1);
            call("reset");
            submit(main, 10);
            results.add(flushedTotals());
        }
        Facts.print("reset", results);
        call("reset");
        submit(upload, 2);
        Facts.print("flushed transfers", flushedTotals());
    }

    private void measurements() {
        call("reset");
        Set<String> results = new TreeSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            submit(before, 1);
            submit(upload, 1);
            results.add(measure(() -> submit(main, 3)));
            results.add(measure(() -> submit(upload, 2)));
            results.add(measure(() -> {}));
        }
        submit(before, 1);
        Facts.print("measured", results);
        Facts.print("totals around measurements", flushedTotals());
        Facts.print("outer", measure(() -> {
            submit(before, 1);
            Facts.print("inner", measure(() -> submit(main, 1)));
        }));
        VkCommandBuffer tooMany = work.renderMany("main", 260);
        Facts.print("too many", measure(() -> submit(tooMany, 1)));
        Facts.print("own device", measure(() -> {
            try (Device other = Setup.vulkan13().open()) {
                other.queue().submit(new Work(other).transfer("upload"));
            }
        }));
        call("reset");
        Jmx.setEnabled(false);
        Facts.print("paused", measure(() -> submit(main, 2)) + " " + flushedTotals());
        Jmx.setEnabled(true);
    }

    private void blockedGpu() {
        long gate = Semaphores.timeline(device);
        call("reset");
        Facts.print(
                "blocked",
                measure(20, () -> Batch.submit(device.queue(), Batch.of(main).after(gate, 1))));
        Facts.print("blocked flush", Operations.flush(20));
        Semaphores.signal(device, gate, 1);
        Facts.print("unblocked", flushedTotals());
    }

    private void ownFrames() {
        call("endFrame");
        submit(before, 2);
        call("reset");
        for (int frame = 0; frame < 5; frame++) {
            submit(main, 3);
            submit(upload, 1);
            call("endFrame");
            device.waitIdle();
        }
        Facts.print("own frames", flushedTotals());
        Facts.print("no frame end", measure(() -> submit(main, 600)));
        Facts.print("open frame flush", Operations.flush(20));
        Facts.print("status", Jmx.attribute(Jmx.BEAN, "Status"));
    }

    private void submit(VkCommandBuffer commands, int times) {
        for (int i = 0; i < times; i++) {
            device.queue().submit(commands);
        }
    }
}
