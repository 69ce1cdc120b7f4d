package io.gpupass.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which methods of one graphics API are hooked, and what the hook is given of each. */
public interface CallTable {
    /**
     * How one method is hooked.
     *
     * @param call the number that the hook is given, by which the API knows the call
     * @param replaceable whether the hook may return another address for the parameter of the second source
     * @param sources where each of the hook's arguments comes from. There are three, except in a {@link #wide} row.
     */
    record Hooked(int call, boolean replaceable, List<Source> sources) {
        private static final int WIDE = 8;

        /** Returns a row for the hook's {@code returned}, which takes up to eight arguments. The rest are zero. */
        public static Hooked wide(int call, Source... given) {
            List<Source> sources = new ArrayList<>(List.of(given));
            sources.addAll(Collections.nCopies(WIDE - given.length, Source.ZERO));
            return new Hooked(call, false, sources);
        }

        boolean isWide() {
            return sources.size() == WIDE;
        }
    }

    /**
     * Returns false if the hook needs to run only before the call, which gives shorter and quicker code. It must return false for a method that returns anything but {@code void}, {@code int} or {@code boolean}.
     */
    default boolean needsAfter(int call) {
        return true;
    }

    /** Returns null for a method that is not hooked. */
    @Nullable
    Hooked hooked(String method);

    /**
     * Returns the name of the field from which the method reads the driver's function pointer. Only overloads that read it are
     * hooked. If this returns null, all overloads are.
     */
    @Nullable
    String functionField(String method);
}
