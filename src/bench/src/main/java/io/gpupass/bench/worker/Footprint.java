package io.gpupass.bench.worker;

import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What the process holds after a full collection.
 *
 * @param nonHeapBytes classes and compiled code
 * @param residentBytes of the whole process; 0 on a system with no {@code /proc}
 * @param driverBlocks live allocations of the Vulkan driver, where they are being counted
 */
public record Footprint(long heapBytes, long nonHeapBytes, long residentBytes, long driverBlocks, long driverBytes)
        implements Serializable {
    private static final Path STATUS = Path.of("/proc/self/status");

    static Footprint take(DriverMemory driver) throws IOException {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        // The second collection takes what the first left to cleaners.
        memory.gc();
        memory.gc();
        return new Footprint(
                memory.getHeapMemoryUsage().getUsed(),
                memory.getNonHeapMemoryUsage().getUsed(),
                resident(),
                driver.blocks(),
                driver.bytes());
    }

    private static long resident() throws IOException {
        if (!Files.exists(STATUS)) {
            return 0;
        }
        return Files.readAllLines(STATUS).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
                .sum();
    }
}
