package io.gpupass.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses methods of the program itself, and hears of their calls. Any thread may load a class or make a call. */
public interface MethodWatcher {
    /**
     * A method as its class file declares it.
     *
     * @param access the flags of {@link java.lang.reflect.Modifier}
     * @param suspends whether it is a suspend function of Kotlin. Such a method returns whenever it suspends, and is
     *     resumed by a new call with null or zero for each argument.
     */
    record Declared(String className, String name, int access, int parameters, boolean suspends) {}

    /**
     * One call of {@link #entered} at the start of a method.
     *
     * @param value {@link #NOTHING}, {@link #THIS}, or the index of the argument that is passed on
     * @param first is handed to {@link #entered} unchanged
     * @param reportsExit whether {@link #left} is called when the method returns or throws
     */
    record Probe(int number, int value, boolean first, boolean reportsExit) {
        public static final int NOTHING = -2;
        public static final int THIS = -1;
    }

    /** Is asked for every class of the host, which is given as {@code a/B$C}. */
    boolean watches(String internalName);

    /** Is asked for each method of a watched class, except for constructors and synthetic methods. */
    List<Probe> probes(Declared method);

    /** A watched class, or one method of it, was left as it is. {@code why} is a clause for a message. */
    void cannotWeave(String internalName, @Nullable String method, String why);

    /**
     * A method has been entered. A primitive value comes as {@code bits}; a {@code float} has those of a
     * {@code double}.
     *
     * @param type the first letter of the value's descriptor, such as {@code I} or {@code L}
     */
    void entered(int probe, boolean first, char type, @Nullable Object value, long bits);

    void left(int probe);
}
