package io.gpupass.demo.vulkan;

/** A fault of the machine or the input, not of the demo: the user sees its message and no stack trace. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }
}
