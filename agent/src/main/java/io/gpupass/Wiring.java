package io.gpupass;

import io.gpupass.options.Options;
import io.gpupass.publish.Publisher;
import io.gpupass.vulkan.VulkanApi;
import io.gpupass.weave.Weaving;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;

/** Starts the agent inside the private loader. No lambda here: the first one in a JVM costs tens of milliseconds. */
public final class Wiring {
    private Wiring() {}

    public static void start(String arguments, Instrumentation instrumentation, boolean late)
            throws ReflectiveOperationException, UnmodifiableClassException {
        Options options = Options.parse(arguments, System.getenv());
        Weaving.install(instrumentation, List.of(new VulkanApi(options, Publisher.start(options), late)));
    }
}
