package io.gpupass.weave;

/** Where one of the hook's three arguments comes from. */
public record Source(Kind kind, int value) {
    public static final Source ZERO = constant(0);

    public enum Kind {
        CONSTANT,
        /** A number as it is; a struct as its address. */
        PARAMETER,
        /** Two {@code int} parameters in a row, the first in the upper half. */
        PAIR,
        /**
         * A parameter of a call that takes lists. An overload that takes Java arrays has no addresses to give. The hook
         * then gets zero here, and gets all of the object parameters in one array as {@code self}.
         */
        LISTED,
        /** The handle that the call wrote through a pointer or into an array. Zero before the call. */
        RETURNED
    }

    public static Source constant(int value) {
        return new Source(Kind.CONSTANT, value);
    }

    public static Source parameter(int index) {
        return new Source(Kind.PARAMETER, index);
    }

    public static Source pair(int firstIndex) {
        return new Source(Kind.PAIR, firstIndex);
    }

    public static Source listed(int index) {
        return new Source(Kind.LISTED, index);
    }

    public static Source returned(int index) {
        return new Source(Kind.RETURNED, index);
    }
}
