package io.gpupass.weave;

/** Where one of the hook's arguments comes from. */
public record Source(Kind kind, int value) {
    /** Stands for the index of a method's last parameter. */
    public static final int LAST = -1;

    public static final Source ZERO = constant(0);

    public enum Kind {
        CONSTANT,
        /** A number as it is, a struct as its address, and an array of numbers as its size in bytes. */
        PARAMETER,
        /** Two {@code int} parameters in a row, the first in the upper half. */
        PAIR,
        /**
         * A parameter of a call that takes lists. An overload that takes Java arrays or a {@code PointerBuffer} lacks the count or the address. The hook
         * then gets zero here, and gets all of the object parameters in one array as {@code self}.
         */
        LISTED,
        /** The handle that the call wrote through a pointer, or into an array or a buffer. Zero before the call. */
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
