package io.gpupass.draws;

import io.gpupass.frames.Cause;

/** The reasons for not sampling a draw that apply to every graphics API. */
enum DrawCause implements Cause {
    TABLE_FULL("Draws have " + DrawTable.MAX_NODES + " distinct stack frames, tags and pipelines, which is the limit."
            + " The time of new ones goes to the callers that are known. Keep numbers that change out of tags."),
    TOO_MANY_RESUBMITTED("Command buffers that are recorded once hold more than " + DrawSampler.MAX_RESUBMITTED_WALKS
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
