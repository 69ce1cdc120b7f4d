package io.gpupass.cli;

import java.io.IOException;

/** A command cannot do what was asked. The message is for the user: what it concerns, and the cause. */
final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super(message);
    }

    Refusal(long pid, String cause) {
        this("process " + pid + ": " + cause);
    }
}
