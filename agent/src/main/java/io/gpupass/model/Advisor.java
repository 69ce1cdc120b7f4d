package io.gpupass.model;

/** Something outside the devices that may have to tell the user why it has no effect. */
public interface Advisor extends Remark {
    /**
     * Logs what has become clear since the last call. Only the timing thread calls it, several times a second.
     *
     * @param hadDevice whether the program has created a device by now
     * @param last whether the JVM is exiting
     */
    void review(boolean hadDevice, boolean last);
}
