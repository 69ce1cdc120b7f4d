package io.gpupass;

import io.gpupass.options.Options;
import io.gpupass.publish.Publisher;
import io.gpupass.vulkan.Captures;
import io.gpupass.weave.Weaving;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;

/** Starts the agent inside the private loader. No lambda here: the first one in a JVM costs tens of milliseconds. */
public final class Wiring implements Weaving.Listener {
    private final Captures captures;

    private Wiring(Captures captures) {
        this.captures = captures;
    }

    public static void start(String arguments, Instrumentation instrumentation, boolean late)
            throws ReflectiveOperationException, UnmodifiableClassException {
        Options options = Options.parse(arguments, System.getenv());
        Weaving.install(instrumentation, new Wiring(new Captures(options, Publisher.start(options), late)));
    }

    @Override
    public Object newHook(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor(Captures.class).newInstance(captures);
    }

    @Override
    public void cannotLink(Throwable cause) {
        captures.refuse(cause);
    }

    @Override
    public void cannotWeave(Throwable cause) {
        captures.fault(cause);
    }
}
