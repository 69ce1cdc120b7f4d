package io.gpupass.boot;

/** {@code java -jar gpupass.jar}. */
public final class Main {
    private static final int WRONG_USE = 2;

    private Main() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        if (!Jvm.isRecent()) {
            System.err.println(Jvm.tooOld());
            System.exit(WRONG_USE);
        }
        System.exit((Integer)
                Jvm.launcher().getDeclaredMethod("runCommand", String[].class).invoke(null, (Object) arguments));
    }
}
