package io.gpupass.boot;

/** {@code java -jar gpupass.jar}. */
public final class Main {
    private static final int WRONG_USE = 2;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments));
    }

    /** Left to the JVM, a failure would end with status 1, which means a regression. */
    private static int run(String[] arguments) {
        if (!Jvm.isRecent()) {
            System.err.println(Jvm.tooOld());
            return WRONG_USE;
        }
        try {
            return (Integer) Jvm.launcher()
                    .getDeclaredMethod("runCommand", String[].class)
                    .invoke(null, (Object) arguments);
        } catch (Throwable failure) {
            System.err.println("gpupass cannot run on this Java runtime; use a full JDK: " + Jvm.cause(failure));
            return WRONG_USE;
        }
    }
}
