package io.gpupass.publish;

import io.gpupass.memory.ObjectKind;
import io.gpupass.model.PassTimingMXBean;
import io.gpupass.options.Options;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.support.Threads;
import io.gpupass.timing.Raw;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Runs a publisher on fake devices in a JVM of its own, since its threads, hook and MBean last as long as the JVM. */
final class Scenarios {
    private final State publisher = Publisher.start(Options.parse(System.getProperty("options", ""), Map.of()), null);

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> {
            fault.printStackTrace();
            Runtime.getRuntime().halt(9);
        });
        Scenarios.class.getDeclaredMethod(arguments[0]).invoke(new Scenarios());
    }

    private FakeSource device(int frames) {
        FakeSource source = new FakeSource();
        publisher.deviceCreated(source);
        for (int number = 1; number <= frames; number++) {
            source.offer(Raw.plain(number));
        }
        return source;
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(5);
        }
    }

    /** A class of its own, since one scenario runs without java.management. */
    private static final class RealBean {
        static PassTimingMXBean find() throws Exception {
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            ObjectName name = new ObjectName(PassTimingMXBean.NAME);
            await(() -> server.isRegistered(name));
            return JMX.newMXBeanProxy(server, name, PassTimingMXBean.class);
        }
    }

    void noDevice() {}

    void declinedAndThenStopped() throws Exception {
        PassTimingMXBean bean = RealBean.find();
        System.out.print("flushed=" + bean.flush(0));
        publisher.declined("This API cannot be timed.");
        System.out.print(" flushed=" + bean.flush(0));
        System.out.print(
                " complete=" + bean.endMeasurement(bean.beginMeasurement(), 0).complete());
        System.out.print(" stopped=" + bean.isStopped());
        publisher.stopState().fail(new IllegalStateException());
        System.out.print(" stopped=" + bean.isStopped());
    }

    void exitWithALiveDevice() {
        device(185);
    }

    void fault() throws InterruptedException {
        device(1).onTick = () -> {
            throw new StackOverflowError("line one\nline two");
        };
        await(() -> publisher.stopState().isStopped());
        publisher.awaitDrained(device(60));
        System.out.println(publisher.status(null));
    }

    void faultWithALiveDevice() throws InterruptedException {
        WeakReference<FakeSource> source = new WeakReference<>(device(60));
        await(() -> publisher.devices.shown().ledger.totals().report().frames() == 60);
        publisher.liveObjects().newHandles().made(ObjectKind.BUFFER, 1, 4_000_000, false);
        // A thread of ours that dies of something uncaught is a fault like any other.
        Threads.daemon("gpupass-test", () -> {
                    throw new IllegalStateException("uncaught");
                })
                .start();
        await(() -> {
            System.gc();
            return source.get() == null;
        });
        System.out.println(publisher.status(null));
    }

    void deviceInTheHostsHook() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                // Until ours is over.
                Thread.sleep(200);
                await(() -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().equals("gpupass-exit")));
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            FakeSource source = device(60);
            source.finish();
            while (!publisher.devices.live().isEmpty()) {
                publisher.awaitDrained(source);
            }
        }));
    }

    void closedDevice() throws InterruptedException {
        WeakReference<FakeSource> source = new WeakReference<>(device(60));
        source.get().finish();
        await(() -> {
            System.gc();
            return source.get() == null;
        });
        System.out.println(publisher.devices.shown().ledger.totals().report().frames());
    }

    /** Every label has enough frames for a histogram, spread over six powers of ten. */
    void thousandsOfLabels() throws InterruptedException {
        FakeSource source = device(0);
        PublishedDevice device = publisher.devices.shown();
        Random random = new Random(1);
        for (int number = 1; number <= 300; number++) {
            Raw raw = Raw.read(number).harvestedAfterMs(1_000);
            long tick = number * 2_000_000_000L;
            for (int label = 0; label < 4_200; label++) {
                raw.pass(label, tick, tick + (long) Math.pow(10, 3 + 6 * random.nextDouble()));
            }
            source.offer(raw);
            long sent = number;
            await(() -> device.ledger.history.last().frame() >= sent - 4);
        }
        await(() -> device.ledger.lastWindow().report().frame() == 300);
        System.out.println(device.ledger.totals().report().entries().size());
    }
}
