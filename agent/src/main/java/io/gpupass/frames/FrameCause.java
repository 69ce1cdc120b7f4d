package io.gpupass.frames;

/** The reasons for not measuring something that every graphics API shares. */
public enum FrameCause implements Cause {
    SLOTS_BUSY("A frame was dropped: all {slots} readback slots await their results. Raise slots= if the program"
            + " keeps more frames in flight."),
    SUBMITS_BUSY(
            "A submit was dropped: all {slots} readback slots are full of passes that await their results, {passes}"
                    + " in each. The late submits of a burst go first, so the ranking is skewed. Raise slots=."),
    FRAME_FULL("Passes were dropped: a frame has more than the {passes} passes and parts that can be timed in one."
            + " Raise queries= from {queries} to twice as many as it has."),
    UNFINISHED("A frame was dropped: the GPU had not finished it when the program ended. No option cures this; a"
            + " vkDeviceWaitIdle before the end does.");

    private final String template;

    FrameCause(String template) {
        this.template = template;
    }

    @Override
    public String template() {
        return template;
    }
}
