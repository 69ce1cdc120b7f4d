package io.gpupass.vulkan.driver;

import io.gpupass.frames.Cause;

/** The reasons why Vulkan draws are not sampled. Their passes are timed all the same. */
public enum VulkanDrawCause implements Cause {
    NO_RESET("Draws in secondary buffers and in resumed passes are not sampled: their queries would need a reset from"
            + " the host, which this device lacks or was created without."),
    SIMULTANEOUS("Draws in secondary buffers with simultaneous use are not sampled: they could write a query twice."),
    UNSEEN_PASS("Draws in a render pass from before the agent was attached are not sampled, because its number of"
            + " views is unknown. Start the program with -javaagent to see them."),
    NO_QUERIES("Some draws are not told apart: they have used the queries that they may take without crowding out"
            + " a pass. Their time goes to the callers that they share, or to the pass itself."),
    RUN_AGAIN("A command buffer that was expected to run once runs many times, so only some of its draws are sampled."
            + " The time of the others stays with their passes. Record it again, or begin the buffers that do run once"
            + " with VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT."),
    PER_TILE("Draws are not sampled in a pass that executes per tile, where no timestamp is allowed.");

    private final String template;

    VulkanDrawCause(String template) {
        this.template = template;
    }

    @Override
    public String template() {
        return template;
    }
}
