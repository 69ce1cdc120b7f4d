package io.gpupass.vulkan;

import io.gpupass.frames.Reporter;
import io.gpupass.memory.LiveObjects;
import io.gpupass.options.Options;
import io.gpupass.stacks.Stacks;
import io.gpupass.support.NameText;
import io.gpupass.support.NativeText;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.weave.Api;
import io.gpupass.weave.LwjglVersion;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Tells the weaving which Vulkan calls to hook, and starts the capture of each device. */
public final class VulkanApi implements Api {
    public static final String VMA_CLASS = "org.lwjgl.util.vma.Vma";

    public final Options options;

    /** True if the agent was attached to a program that was already running. */
    public final boolean late;

    /** It is null unless memory is tracked. */
    public final @Nullable LiveObjects liveObjects;

    private final Reporter reporter;
    private final AtomicBoolean refused = new AtomicBoolean();
    private @Nullable HookedCalls calls;

    public VulkanApi(Options options, Reporter reporter, boolean late, @Nullable LiveObjects liveObjects) {
        this.options = options;
        this.reporter = reporter;
        this.late = late;
        this.liveObjects = liveObjects;
    }

    @Override
    public boolean hasClass(String internalName) {
        // The table is built only for a program that has Vulkan in it.
        return (internalName.startsWith(HookedCalls.VULKAN) || internalName.equals(HookedCalls.VMA))
                && calls().hasClass(internalName);
    }

    @Override
    public void loadedEarlier(Class<?>[] classes) {
        for (Class<?> type : classes) {
            if (type.getName().equals(VMA_CLASS)) {
                calls().hooksVmaNatives = false;
            }
        }
    }

    @Override
    public synchronized HookedCalls calls() {
        if (calls == null) {
            calls = new HookedCalls(options.counts(), options.draws(), liveObjects != null);
        }
        return calls;
    }

    @Override
    public String hookClass() {
        return "io.gpupass.vulkan.lwjgl.VulkanHook";
    }

    @Override
    public Object newHook(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor(VulkanApi.class).newInstance(this);
    }

    @Override
    public void cannotWeave(Throwable cause) {
        fault(cause);
    }

    public boolean isStopped() {
        return reporter.stopState().isStopped();
    }

    public void apiReached() {
        reporter.apiReached();
    }

    public DeviceCapture start(Gpu gpu, DeviceTraits traits, NativeText memory) {
        reporter.apiReached();
        DeviceCapture capture =
                new DeviceCapture(new DeviceContext(gpu, traits, options, reporter, memory, Stacks::walk), reporter);
        reporter.deviceCreated(capture);
        return capture;
    }

    @Override
    public void cannotLink(Throwable cause) {
        if (refused.compareAndSet(false, true)) {
            reporter.apiReached();
            reporter.declined(whyNotLinked(cause));
        }
    }

    /** Something went wrong inside the agent: timing stops for good, and the host runs on. */
    public void fault(Throwable cause) {
        if (cause instanceof IncompatibleClassChangeError || cause instanceof NoClassDefFoundError) {
            reporter.stopState().stop(whyNotLinked(cause));
        } else {
            reporter.stopState().fail(cause);
        }
    }

    private static String whyNotLinked(Throwable cause) {
        return NameText.oneLine(LwjglVersion.whyNotLinked(cause));
    }
}
