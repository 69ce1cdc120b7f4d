package io.gpupass.vulkan;

import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.Failures;
import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** A host that does random legal things. */
final class Model {
    private static final int MAX_BUFFERS_IN_POOL = 8;

    final Host host;
    final List<Long> pausedFrames = new ArrayList<>();

    private final Random random;
    private final RandomRecordings recordings;
    private final List<FakeQueue> queues = new ArrayList<>();
    private final List<HostCommandPool> pools = new ArrayList<>();
    private final long swapchain;
    private final boolean fails;

    Model(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        String options = "queries=" + pick(List.of(4, 10, 64, 512, 512)) + ",slots=" + pick(List.of(1, 4, 4, 16))
                + ",stats=" + random.nextBoolean() + ",draws=" + (seed % 4 == 3);
        host = new Host(new Setup()
                .options(options)
                .events(random.nextInt(4) > 0)
                .hostReset(seed % 3 > 0)
                .driver(seed % 3 == 2 ? Driver.NEVER_BLOCKS : Driver.OTHER));
        recordings = new RandomRecordings(random, host);
        swapchain = random.nextBoolean() ? host.swapchain() : 0;
        fails = random.nextBoolean();
        for (int family : List.of(Setup.GRAPHICS, Setup.GRAPHICS, Setup.GRAPHICS, Setup.COMPUTE)) {
            queues.add(host.queue(family));
            pools.add(host.pool(family));
        }
    }

    void step() {
        int dice = random.nextInt(100);
        if (dice < 22) {
            record();
        } else if (dice < 50) {
            submit(pick(queues), true);
        } else if (dice < 68) {
            pick(queues).run(random.nextInt(40));
        } else if (dice < 76) {
            host.gpu.runAll();
        } else if (dice < 80) {
            host.harvest();
        } else if (dice < 90) {
            present();
        } else if (dice < 96) {
            discard();
        } else if (dice < 97 || !host.reporter.enabled) {
            host.reporter.enabled = !host.reporter.enabled || random.nextInt(3) > 0;
        } else if (fails) {
            host.gpu.failures.failAfter(random.nextInt(4), Failures.OUT_OF_MEMORY);
        }
        notePause();
    }

    void finish() {
        present();
        host.gpu.runAll();
        host.close();
    }

    private void notePause() {
        if (!host.reporter.enabled) {
            pausedFrames.add(host.frame);
        }
    }

    private void present() {
        if (swapchain != 0) {
            host.present(swapchain);
        }
    }

    private void record() {
        HostCommandPool pool = pick(pools);
        List<HostCommands> idle = idle(pool);
        if (pool.buffers.size() < MAX_BUFFERS_IN_POOL && (idle.isEmpty() || random.nextInt(3) == 0)) {
            boolean secondary = random.nextInt(3) == 0;
            recordings.record(secondary ? pool.secondary() : pool.primary(), secondary);
        } else if (!idle.isEmpty()) {
            recordings.recordAgain(pick(idle));
        }
    }

    private void discard() {
        HostCommandPool pool = pick(pools);
        List<HostCommands> idle = idle(pool);
        int dice = random.nextInt(8);
        if (dice == 0 && idle.size() == pool.buffers.size()) {
            pool.reset();
        } else if (dice == 1 && idle.size() == pool.buffers.size()) {
            pool.destroy();
            pools.set(pools.indexOf(pool), host.pool(pool.family.index()));
        } else if (dice < 5 && !idle.isEmpty()) {
            pool.free(pick(idle));
        } else if (!idle.isEmpty()) {
            pick(idle).reset();
        }
    }

    private void submit(FakeQueue queue, boolean mayBeOvertaken) {
        List<HostCommands> chosen = new ArrayList<>();
        Batch[] batches = new Batch[1 + random.nextInt(3)];
        for (int i = 0; i < batches.length; i++) {
            batches[i] = Batch.of(recordings.choose(queue.family, chosen));
            batches[i].signals = random.nextBoolean();
            batches[i].deviceMasks = random.nextInt(50) == 0;
        }
        boolean succeeds = !fails || random.nextInt(10) > 0;
        if (succeeds) {
            recordings.submitted(chosen);
        }
        host.submit(queue, succeeds, () -> meanwhile(queue, mayBeOvertaken), batches);
    }

    /** What the GPU and other threads may do before the host's submit returns. */
    private void meanwhile(FakeQueue busy, boolean mayBeOvertaken) {
        int dice = random.nextInt(12);
        FakeQueue other = pick(queues);
        if (dice == 0) {
            host.settle();
        } else if (dice == 1) {
            present();
            notePause();
        } else if (dice == 2 && mayBeOvertaken && other != busy && swapchain != 0) {
            submit(other, false);
        }
    }

    private static List<HostCommands> idle(HostCommandPool pool) {
        return pool.buffers.stream()
                .filter(commands -> !commands.buffer.isPending())
                .toList();
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}
