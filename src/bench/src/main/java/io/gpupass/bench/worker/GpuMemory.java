package io.gpupass.bench.worker;

import io.gpupass.it.probe.Jmx;
import java.io.Serializable;
import javax.management.openmbean.CompositeData;

/** The totals of the agent's {@code Memory} attribute. */
public record GpuMemory(long liveBytes, long hostBytes, long budgetBytes, long usedBytes) implements Serializable {
    public static GpuMemory read() {
        Jmx.await(Jmx.BEAN, () -> true);
        CompositeData memory = (CompositeData) Jmx.attribute(Jmx.BEAN, "Memory");
        return new GpuMemory(
                (Long) memory.get("liveBytes"), (Long) memory.get("hostBytes"), (Long) memory.get("budgetBytes"), (Long)
                        memory.get("usedBytes"));
    }
}
