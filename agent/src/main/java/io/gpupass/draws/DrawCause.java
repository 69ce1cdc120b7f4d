package io.gpupass.draws;

import io.gpupass.frames.Cause;

/** The reasons for not sampling a draw that every graphics API shares. */
enum DrawCause implements Cause {
    TABLE_FULL("Draws have " + DrawTable.MAX_NODES + " distinct stack frames, tags and pipelines, which is the limit."
            + " The time of new ones goes to the callers that are known. Keep numbers that change out of tags."),
    TOO_MANY_KEPT("Command buffers that are recorded once hold more than " + DrawSampler.MAX_KEPT_WALKS
            + " draws, which is the limit. The time of the other draws is shown as <no stack>.");

    private final String template;

    DrawCause(String template) {
        this.template = template;
    }

    @Override
    public String template() {
        return template;
    }
}
