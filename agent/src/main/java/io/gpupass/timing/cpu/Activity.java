package io.gpupass.timing.cpu;

import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a sample found the render thread doing.
 *
 * @param call the function of the graphics API or window library that it was in, {@code sleep} or {@code wait} for a
 *     wait in Java, and otherwise empty
 */
public record Activity(JavaStack stack, String call) {
    /** The three parts of a frame. */
    public enum Part {
        JAVA,
        DRIVER,
        WAITING;

        /** Returns the spelling in reports. */
        public String text() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final String SLEEP = "sleep";
    private static final String WAIT = "wait";

    /** LWJGL names a method after its function, with an {@code n} before it where it takes raw pointers. */
    private static final Pattern FUNCTION =
            Pattern.compile("n?((?:gl|egl|wgl|vk|vma|glfw)[A-Z]\\w*|SDL_\\w+|CGL\\w+|SwapBuffers)");

    /** These calls do nothing but wait for the GPU, the display or the user. */
    private static final Pattern WAITS = Pattern.compile(
            "(?!vkCmd|glWaitSync).*(Wait|SwapBuffers|SwapWindow|FlushDrawable|AcquireNextImage|QueuePresent|Delay).*|glFinish");

    /** These calls wait until the GPU has caught up. A fence is not among them, since every frame waits for one. */
    private static final Pattern STALLS =
            Pattern.compile("vk\\w+WaitIdle|vkGetQueryPoolResults|gl(Finish|Read|Get|Map).*");

    /** {@code blocked} says that the thread was waiting to enter a monitor, which its stack does not show. */
    public static Activity of(StackTraceElement[] sampled, boolean blocked) {
        String call = blocked ? WAIT : sampled.length == 0 ? "" : javaWait(sampled[0]);
        // The search ends at the program's or an engine's code, which may be a callback inside another call.
        for (int i = 0; i < sampled.length && Stacks.isLibrary(sampled[i]); i++) {
            Matcher function = FUNCTION.matcher(sampled[i].getMethodName());
            if (sampled[i].getClassName().startsWith("org.lwjgl.") && function.matches()) {
                call = function.group(1);
            }
        }
        return new Activity(Stacks.of(sampled), call);
    }

    /** The JDK's native methods have had suffixes since Java 19, as in {@code sleepNanos0} and {@code wait0}. */
    private static String javaWait(StackTraceElement top) {
        String method = top.getMethodName();
        if (!top.isNativeMethod() || !Stacks.isLibrary(top)) {
            return "";
        } else if (method.startsWith(SLEEP) || method.startsWith("yield")) {
            return SLEEP;
        }
        return method.startsWith(WAIT) || method.equals("park") ? WAIT : "";
    }

    public Part part() {
        return call.isEmpty() ? Part.JAVA : isJavaWait() || WAITS.matcher(call).matches() ? Part.WAITING : Part.DRIVER;
    }

    public boolean isJavaWait() {
        return call.equals(SLEEP) || call.equals(WAIT);
    }

    /** Returns true for a window library's wait for input. */
    public boolean isEventWait() {
        return call.contains("WaitEvent") && !call.startsWith("vk");
    }

    /** Returns true for a call that only waits for the GPU or the display. */
    public boolean isGpuWait() {
        return WAITS.matcher(call).matches() && !isEventWait() && !call.contains("Delay");
    }

    /** Returns true for a read-back or an idle wait. */
    public boolean isStall() {
        return STALLS.matcher(call).matches();
    }

    /** Returns a hash that is equal for equal stacks and calls. */
    public long key() {
        return stack.key(true) * 31 + call.hashCode();
    }
}
