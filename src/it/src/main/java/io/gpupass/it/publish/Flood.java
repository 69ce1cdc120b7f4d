package io.gpupass.it.publish;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.management.JMException;

/** With {@code interval=1}, more reports than any queue holds. Its listener counts them, or never returns. */
public final class Flood {
    static final int FRAMES = 1_200;

    private Flood() {}

    public static void main(String[] args) throws JMException {
        boolean hang = args[0].equals("hang");
        AtomicInteger heard = new AtomicInteger();
        Jmx.await(Jmx.BEAN, () -> true);
        BeanUser.listen(Jmx.BEAN, (notification, handback) -> {
            heard.incrementAndGet();
            if (hang) {
                new Semaphore(0).acquireUninterruptibly();
            }
        });
        String[] labels = IntStream.range(0, 16)
                .mapToObj(i -> "pass " + i + ".".repeat(80))
                .toArray(String[]::new);
        try (Device device = Setup.vulkan10().open()) {
            Scene scene = Scene.create(device);
            // In steps, so that on a slow machine only the output that hangs falls behind.
            for (int frames = 100; frames <= FRAMES; frames += 100) {
                BeanUser.draw(device, scene, 100, labels);
                Jmx.awaitFrames(frames);
                int expected = hang ? 1 : frames;
                Jmx.await(Jmx.BEAN, () -> heard.get() == expected);
            }
            Jmx.snapshot("end");
        }
        Facts.print("heard", heard);
    }
}
