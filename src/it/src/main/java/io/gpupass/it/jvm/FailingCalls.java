package io.gpupass.it.jvm;

import static org.lwjgl.vulkan.VK11.*;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Instance;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.lwjgl.vulkan.VkDeviceCreateInfo;

/**
 * Learns on one device which calls the agent makes, then fails each on a device of its own. It checks every result
 * and every invocation of its own, and ends with an exception if one is wrong.
 */
public final class FailingCalls {
    /** Enough for the agent to reuse its command buffers and fences, and to have a fence pending at the end. */
    public static final int FRAMES = 32;

    /** The agent's own thread makes this call, when it gets round to it. */
    private static final String CLOCK = "vkGetCalibratedTimestampsEXT";

    private final Shim shim = new Shim();
    private final Instance instance = new Instance(VK_API_VERSION_1_1, List.of());
    private final List<String> cases = new ArrayList<>();

    private FailingCalls() {}

    public static void main(String[] args) {
        new FailingCalls().runAll();
    }

    /** Has a letter for each workgroup. A number that changes in every frame would be folded into one name. */
    public static String label(int groups) {
        return "g".repeat(groups);
    }

    private void runAll() {
        Map<String, Integer> calls = new ConcurrentSkipListMap<>();
        shim.answer = (function, arguments) -> {
            calls.merge(function, 1, Integer::sum);
            return VK_SUCCESS;
        };
        run("clean", () -> calls.containsKey(CLOCK));
        calls.remove("vkCreateDevice");
        Facts.print("functions", String.join(",", calls.keySet()));
        calls.forEach((function, count) -> {
            fail(function, "memory always", VK_ERROR_OUT_OF_DEVICE_MEMORY, call -> true);
            // How often a status is polled varies, so the call that fails is well before the last.
            int chosen = function.equals(CLOCK) ? 0 : Math.min(count, FRAMES) / 4;
            fail(function, "memory once", VK_ERROR_OUT_OF_HOST_MEMORY, call -> call == chosen);
            fail(function, "lost", VK_ERROR_DEVICE_LOST, call -> call >= chosen);
        });
        Facts.print("cases", String.join(",", cases));
        refuseAdditions();
        refuseEveryDevice();
        instance.close();
    }

    private void fail(String failing, String how, int result, IntPredicate when) {
        AtomicInteger calls = new AtomicInteger();
        AtomicInteger failures = new AtomicInteger();
        shim.answer = (function, arguments) -> {
            if (!function.equals(failing) || !when.test(calls.getAndIncrement())) {
                return VK_SUCCESS;
            }
            failures.incrementAndGet();
            return result;
        };
        String name = failing + " " + how;
        cases.add(name);
        run(name, () -> !failing.equals(CLOCK) || failures.get() > 0);
        Facts.print(name + " failures", failures);
    }

    private void refuseAdditions() {
        List<Boolean> additions = new ArrayList<>();
        shim.answer = (function, arguments) -> {
            if (!function.equals("vkCreateDevice")) {
                return VK_SUCCESS;
            }
            VkDeviceCreateInfo info = VkDeviceCreateInfo.create(arguments[1]);
            boolean added = info.enabledExtensionCount() > 0 || info.pEnabledFeatures() != null;
            additions.add(added);
            return added ? VK_ERROR_FEATURE_NOT_PRESENT : VK_SUCCESS;
        };
        run("additions refused", () -> true);
        Facts.print("additions", additions);
    }

    /** The host is to get the answer to its own request, not to the agent's. */
    private void refuseEveryDevice() {
        shim.answer = (function, arguments) -> !function.equals("vkCreateDevice")
                ? VK_SUCCESS
                : VkDeviceCreateInfo.create(arguments[1]).pEnabledFeatures() != null
                        ? VK_ERROR_FEATURE_NOT_PRESENT
                        : VK_ERROR_TOO_MANY_OBJECTS;
        try {
            run("no device", () -> true);
        } catch (IllegalStateException e) {
            Facts.print("no device", e);
        }
    }

    private void run(String name, BooleanSupplier mayEnd) {
        Facts.print("scenario", name);
        long start = System.nanoTime();
        try (Device device = Setup.vulkan10().aroundCreate(shim::aroundCreate).open(instance)) {
            Compute compute = Compute.counter(device);
            AtomicInteger frame = new AtomicInteger();
            // The group counts differ from frame to frame, so that a stale result shows in the statistics.
            new Frames(device, 2).run(FRAMES, commands -> {
                int number = frame.incrementAndGet();
                device.barrier(commands);
                Label.around(commands, label(number), () -> compute.dispatch(commands, number));
            });
            compute.requireGroups(FRAMES * (FRAMES + 1) / 2);
            Jmx.await(Jmx.BEAN, mayEnd);
        }
        Facts.print(name + " ms", (System.nanoTime() - start) / 1e6);
        Jmx.scenario(name, 0);
    }
}
