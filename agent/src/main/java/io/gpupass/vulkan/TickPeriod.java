package io.gpupass.vulkan;

import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.Gpu;
import java.util.function.DoubleSupplier;

/** A device's timestamp period. MoltenVK on Intel and AMD Macs keeps measuring it, so there it is asked for again. */
final class TickPeriod implements DoubleSupplier {
    private static final long MAX_AGE_NS = 100_000_000L;

    private final Gpu gpu;
    private final boolean changes;
    private volatile double periodNs;
    private long askedNanos;

    TickPeriod(Gpu gpu, DeviceTraits traits) {
        this.gpu = gpu;
        changes = traits.driver() == Driver.MOLTEN_VK;
        periodNs = traits.info().periodNs();
        askedNanos = gpu.nanoTime();
    }

    @Override
    public double getAsDouble() {
        return periodNs;
    }

    boolean isDue(long nowNanos) {
        return changes && nowNanos - askedNanos > MAX_AGE_NS;
    }

    void refresh(long nowNanos) {
        askedNanos = nowNanos;
        periodNs = gpu.readPeriodNs();
    }
}
