package io.gpupass.it.jvm;

import static org.lwjgl.system.MemoryUtil.memASCII;
import static org.lwjgl.vulkan.VK10.VK_ERROR_DEVICE_LOST;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.EXTCalibratedTimestamps;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK10;

/**
 * Stands between LWJGL and the Vulkan loader, and lets a host answer the agent's calls. They are told from its own
 * because the agent looks up its device functions, and asks about the hardware, inside {@code vkCreateDevice}.
 */
final class Shim {
    /** Gets a function's name and arguments. {@code VK_SUCCESS} lets the call through. */
    volatile ToIntBiFunction<String, long[]> answer = (function, arguments) -> VK_SUCCESS;

    /** Counts the calls of {@code vkCmdWriteTimestamp}. */
    final AtomicInteger timestamps = new AtomicInteger();

    /** Gets the arguments of each {@code vkCmdWriteTimestamp}, and a way to pass them to the driver. */
    volatile BiConsumer<long[], Consumer<long[]>> writeTimestamp = (arguments, driver) -> driver.accept(arguments);

    private final Set<String> fallible = Stream.of(VK10.class, EXTCalibratedTimestamps.class)
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(method -> method.getReturnType() == int.class)
            .map(Method::getName)
            .collect(Collectors.toSet());
    private final Map<String, Long> wrappers = new HashMap<>();
    private volatile boolean creating;

    Shim() {
        Configuration.VULKAN_EXPLICIT_INIT.set(true);
        FunctionProvider loader = APIUtil.apiCreateLibrary("libvulkan.so.1");
        VK.create(name -> wrap(memASCII(name, name.remaining() - 1), loader.getFunctionAddress(name)));
    }

    void aroundCreate(Runnable create) {
        creating = true;
        try {
            create.run();
        } finally {
            creating = false;
        }
    }

    private synchronized long wrap(String name, long real) {
        NativeCall wrapper;
        if (real == 0) {
            return 0;
        } else if (name.matches("vkGet(Instance|Device)ProcAddr")) {
            wrapper = a -> wrap(memASCII(a[1]), JNI.callPPP(a[0], a[1], real));
        } else if (fallible.contains(name) && name.matches("vkCreateDevice|vkEnumerateDevice.*|vkGetPhysical.*")) {
            wrapper = a -> creating ? ask(name, real, a) : call(real, a);
        } else if (fallible.contains(name) && creating) {
            wrapper = a -> ask(name, real, a);
        } else if (name.equals("vkCmdWriteTimestamp")) {
            wrapper = a -> {
                timestamps.incrementAndGet();
                writeTimestamp.accept(a, arguments -> call(real, arguments));
                return 0;
            };
        } else {
            return real;
        }
        return wrappers.computeIfAbsent(name + real, key -> wrapper.address());
    }

    private int ask(String name, long real, long[] arguments) {
        int result = answer.applyAsInt(name, arguments);
        // The layer must agree with a real driver: a failed end ends the recording, and a lost device has no work.
        if ((result != VK_SUCCESS && name.equals("vkEndCommandBuffer"))
                || (result == VK_ERROR_DEVICE_LOST && name.equals("vkWaitForFences"))) {
            call(real, arguments);
        }
        return result == VK_SUCCESS ? call(real, arguments) : result;
    }

    private static int call(long real, long[] a) {
        return JNI.invokePPPPPPI(a[0], a[1], a[2], a[3], a[4], a[5], real);
    }
}
