package io.gpupass.it.hosts;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.Set;

/** Draws a few frames, then prints all that a host could notice of an agent. */
public final class Bystander {
    private static final List<String> LIBRARIES = List.of(
            "org/slf4j/Logger.class",
            "ch/qos/logback/classic/Logger.class",
            "net/bytebuddy/ByteBuddy.class",
            "org/HdrHistogram/Histogram.class",
            "picocli/CommandLine.class",
            "logback.xml",
            "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
            "io/gpupass/Wiring.class",
            "io/gpupass/frames/FrameRing.class");

    private Bystander() {}

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open()) {
            Scene scene = Scene.create(device);
            Scenarios.frames(device, commands -> scene.draw(commands, "main"));
            Jmx.awaitFrames(Scenarios.FRAMES);
            Facts.print("pixels", scene.pass().target().checksum(device));
            Set<Thread> threads = Thread.getAllStackTraces().keySet();
            Facts.print(
                    "threads", threads.stream().map(Thread::getName).sorted().toList());
            Facts.print(
                    "user threads",
                    threads.stream()
                            .filter(it -> !it.isDaemon())
                            .map(Thread::getName)
                            .toList());
            Facts.print(
                    "visible",
                    LIBRARIES.stream()
                            .filter(it -> ClassLoader.getSystemResource(it) != null)
                            .toList());
            Facts.print(
                    "properties",
                    System.getProperties().stringPropertyNames().stream()
                            .filter(it -> it.matches("(?i).*(slf4j|logback|bytebuddy|gpupass).*"))
                            .toList());
            Module attach = ModuleLayer.boot().findModule("jdk.attach").orElseThrow();
            Facts.print("attach open", attach.isOpen("sun.tools.attach", Bystander.class.getModule()));
            Facts.print("java.lang open", Object.class.getModule().isOpen("java.lang", Bystander.class.getModule()));
            Jmx.snapshot("end");
        }
    }
}
