package io.gpupass.boot;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The JVM's way into the agent. Nothing thrown may leave it: that would end the host before its main method. */
public final class Agent {
    /** The agent keeps about 3 MB, and needs some more while it starts. */
    private static final int MIN_HEAP_MB = 16;

    private Agent() {}

    public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
        if (arguments != null && arguments.startsWith(UnderRun.ARGUMENT)) {
            if (UnderRun.wantsAgent(arguments)) {
                start(arguments, instrumentation, false);
            }
            return;
        }
        // The variable wins, so that one run can be switched off without a change to the build that names the agent.
        String variable = System.getenv(Switch.VARIABLE);
        String option = Switch.isUnset(variable) ? Switch.option(arguments) : null;
        String value = option != null ? option : variable;
        Switch position = Switch.parse(value);
        if (position == Switch.ON) {
            start(arguments, instrumentation, false);
        } else if (position == Switch.UNKNOWN) {
            say((option != null ? Switch.OPTION : Switch.VARIABLE) + "=" + Jvm.line(value)
                    + " is not understood, so timing is off." + " Use 1, true, on or yes; or 0, false, off or no.");
        }
    }

    /** A late attach: the command is the switch. */
    public static void agentmain(@Nullable String arguments, Instrumentation instrumentation) {
        start(arguments, instrumentation, true);
    }

    private static void start(@Nullable String arguments, Instrumentation instrumentation, boolean late) {
        try {
            if (!Jvm.isRecent()) {
                say(Jvm.tooOld() + " The program runs untimed.");
                return;
            }
            // Some collectors leave a part of the heap out of this figure, up to about an eighth.
            if (Runtime.getRuntime().maxMemory() < ((long) MIN_HEAP_MB << 20) * 7 / 8) {
                say("The Java heap is too small to share with the agent, so the program runs untimed. It needs -Xmx"
                        + MIN_HEAP_MB + "m or more.");
                return;
            }
            Jvm.launcher()
                    .getDeclaredMethod("startAgent", String.class, Instrumentation.class, boolean.class)
                    .invoke(null, arguments == null ? "" : arguments, instrumentation, late);
        } catch (Throwable failure) {
            say("The agent could not start, and the program runs untimed: " + Jvm.cause(failure));
        }
    }

    private static void say(String message) {
        System.err.println("[GPU-PASS] " + message);
    }
}
