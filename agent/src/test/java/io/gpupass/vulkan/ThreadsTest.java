package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real threads record and submit side by side, while the GPU and the timing thread run beside them. */
class ThreadsTest {
    private static final int THREADS = 4;
    private static final int SUBMITS = 500;
    private static final int IN_FLIGHT = 3;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyPassIsTimedExactly(boolean presents) throws Exception {
        // Room for everything, however the threads are scheduled: so nothing may be lost.
        Host host = new Host(new Setup().options("slots=1024,queries=512,stats=on"));
        long swapchain = presents ? host.swapchain() : 0;
        AtomicBoolean done = new AtomicBoolean();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<?>> workers = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                int family = i % 2;
                FakeQueue queue = host.queue(family);
                workers.add(threads.submit(() -> work(host, queue, swapchain)));
            }
            Future<?> timing = threads.submit(() -> {
                while (!done.get()) {
                    host.gpu.elapseMs(20);
                    host.capture.tick();
                    host.capture.readClock();
                    host.gpu.runAll();
                    host.published();
                    LockSupport.parkNanos(10_000);
                }
            });
            for (Future<?> worker : workers) {
                worker.get(2, TimeUnit.MINUTES);
            }
            done.set(true);
            timing.get(2, TimeUnit.MINUTES);
        } finally {
            done.set(true);
            threads.shutdown();
        }
        host.close();
        assertThat(host.reporter.warnings).isEmpty();
        assertThat(host.published().stream().mapToLong(Published::passes).sum()).isEqualTo(2L * THREADS * SUBMITS);
        assertThat(host.published()).hasSize(THREADS * SUBMITS).allMatch(frame -> frame.droppedPasses() == 0);
    }

    private static void work(Host host, FakeQueue queue, long swapchain) {
        HostCommandPool[] pools = new HostCommandPool[IN_FLIGHT];
        for (int i = 0; i < SUBMITS; i++) {
            HostCommandPool pool = pools[i % IN_FLIGHT];
            while (pool != null && pool.buffers.stream().anyMatch(commands -> commands.buffer.isPending())) {
                queue.run(5);
            }
            if (pool != null && i % 7 == 0) {
                pool.destroy();
            }
            pool = pool == null || i % 7 == 0 ? host.pool(queue.family.index()) : pool;
            pools[i % IN_FLIGHT] = pool;
            List.copyOf(pool.buffers).forEach(pool::free);
            // With more values, a thread that runs ahead of the others would get the number shown as # for a while.
            HostCommands commands = pool.primary().beginOneTime().compute("sim " + i % 30, 1 + i);
            host.submit(
                    queue, (queue.family.graphics() ? commands.render("main", 9) : commands.compute("cull", 9)).end());
            if (swapchain != 0) {
                host.present(swapchain);
            }
        }
    }
}
