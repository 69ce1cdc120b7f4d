package io.gpupass.model;

/** Something outside the devices that may have to tell the user of a trouble. */
public interface Advisor {
    /** Returns one more sentence for {@code Status}, or an empty text. Any thread may ask. */
    String remark();

    /**
     * Logs what has become clear since the last call. Only the timing thread calls it, several times a second.
     *
     * @param hadDevice whether the program has created a device by now
     * @param last whether the JVM is exiting
     */
    default void review(boolean hadDevice, boolean last) {}
}
