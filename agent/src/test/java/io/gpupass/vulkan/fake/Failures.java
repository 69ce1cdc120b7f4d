package io.gpupass.vulkan.fake;

import io.gpupass.vulkan.driver.GpuException;
import java.util.EnumSet;
import java.util.Set;

/** Which of the agent's calls go wrong. The device's lock guards it. */
public final class Failures {
    public static final int OUT_OF_MEMORY = -2;

    /** The calls that return a {@code VkResult}. */
    public enum Call {
        CREATE_QUERY_POOL,
        CREATE_READBACK,
        BEGIN_COMMANDS,
        END_COMMANDS,
        EVENT_STATUS,
        READ_QUERIES,
        CREATE_FENCE,
        SUBMIT_FENCE,
        FENCE_STATUS,
        WAIT_FOR_FENCE,
        READ_CLOCK
    }

    /** Stands for a bug in the agent, or for a JVM that is out of memory or stack. */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public final Set<Call> failing = EnumSet.noneOf(Call.class);
    public final Set<Call> failed = EnumSet.noneOf(Call.class);

    private int calls;
    private int failAt = -1;
    private int result;
    private int entries;
    private int faultAt = -1;
    private boolean lost;
    private boolean lossKnown;

    /** Lets this many calls succeed, then fails one. */
    public void failAfter(int successes, int newResult) {
        failAt = calls + successes;
        result = newResult;
    }

    /** The same for a fault, which commands can meet too. */
    public void faultAfter(int successes) {
        faultAt = entries + successes;
    }

    public int calls() {
        return calls;
    }

    public int entries() {
        return entries;
    }

    public void loseDevice() {
        lost = true;
    }

    public boolean isLost() {
        return lost;
    }

    public void reportLoss() {
        lossKnown = true;
    }

    boolean isLossKnown() {
        return lossKnown;
    }

    void enter() {
        if (entries++ == faultAt) {
            throw new Fault();
        }
    }

    void call(Call call) {
        enter();
        boolean chosen = calls++ == failAt;
        lost |= chosen && result == GpuException.DEVICE_LOST;
        if (chosen || lost || failing.contains(call)) {
            failed.add(call);
            lossKnown |= lost;
            throw new GpuException(call.name(), lost ? GpuException.DEVICE_LOST : OUT_OF_MEMORY);
        }
    }
}
