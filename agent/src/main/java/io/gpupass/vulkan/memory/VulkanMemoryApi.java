package io.gpupass.vulkan.memory;

import io.gpupass.memory.LiveObjects;
import io.gpupass.weave.Api;
import io.gpupass.weave.CallTable;
import java.util.Set;

/** Tells the weaving which classes of Vulkan and of VMA to hook for their objects. */
public final class VulkanMemoryApi implements Api {
    public static final String VMA = "org.lwjgl.util.vma.Vma";

    private static final String VULKAN = "org/lwjgl/vulkan/";
    private static final Set<String> CLASSES = Set.of("""
            VK10 VK11 VK13 EXTDebugMarker EXTDebugUtils KHRBindMemory2 KHRRayTracingPipeline KHRSynchronization2 \
            NVRayTracing""".split(" ", -1));

    private final Api timing;
    private final LiveObjects objects;
    private volatile boolean vmaLoadedEarlier;

    /** {@code timing} tells the user when Vulkan cannot be hooked. */
    public VulkanMemoryApi(Api timing, LiveObjects objects) {
        this.timing = timing;
        this.objects = objects;
    }

    @Override
    public void loadedEarlier(Class<?>[] classes) {
        for (Class<?> type : classes) {
            if (type.getName().equals(VMA)) {
                vmaLoadedEarlier = true;
            }
        }
    }

    @Override
    public boolean hasClass(String name) {
        return name.startsWith(VULKAN)
                ? CLASSES.contains(name.substring(VULKAN.length()))
                : name.equals(VMA.replace('.', '/'));
    }

    @Override
    public CallTable calls() {
        return new VulkanMemoryTable(!vmaLoadedEarlier);
    }

    @Override
    public String hookClass() {
        return "io.gpupass.vulkan.lwjgl.VulkanMemoryHook";
    }

    @Override
    public Object newHook(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor(LiveObjects.class).newInstance(objects);
    }

    @Override
    public void cannotLink(Throwable cause) {
        timing.cannotLink(cause);
    }

    @Override
    public void cannotWeave(Throwable cause) {
        timing.cannotWeave(cause);
    }
}
