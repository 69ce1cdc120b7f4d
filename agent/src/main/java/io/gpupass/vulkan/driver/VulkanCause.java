package io.gpupass.vulkan.driver;

import io.gpupass.frames.Cause;
import io.gpupass.naming.Names;
import io.gpupass.naming.sites.SiteFinder;

/** The reasons for not measuring something that are particular to Vulkan. */
public enum VulkanCause implements Cause {
    POOLS_FULL("Passes were dropped: live command buffers hold all " + DeviceContext.MAX_QUERY_POOLS
            + " query pools of {queries} queries. Raise queries=."),
    BUFFERS_FULL("Passes were dropped: more than " + DeviceContext.MAX_COMMAND_BUFFERS
            + " command buffers are alive. Each submit of a further one counts as one dropped pass."),
    READBACKS_FULL("Passes were dropped: too many submits await their results, and the memory for reading them back"
            + " is capped. Lower queries= to fit more of them."),
    RUN_TWICE("Passes were dropped: a command buffer ran twice in one submit, and its later run overwrote the"
            + " timestamps of the earlier. Only separate submits can be timed."),
    TWO_QUEUES("Passes were dropped: a simultaneous-use command buffer may have been running on two queues at once,"
            + " which mixes its timestamps."),
    ONE_TIME_AGAIN("Passes were dropped: a command buffer that was begun for one submit was submitted again, which"
            + " Vulkan forbids. Record it without VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT."),
    SHARED_SECONDARY("Passes were dropped: they stand whole in a simultaneous-use secondary command buffer, which may"
            + " run several times at once. Record it without that flag to have them timed."),
    UNSEEN_PASS("Passes were dropped: a dispatch or transfer was followed by a render pass that native code began, and"
            + " their times cannot be told apart. End a debug label between the two to have the first timed."),
    SPLIT_PASS("Passes were dropped: a suspended pass began or ended in a command buffer that is not timed."),
    DEVICE_MASKS("Passes were dropped: their submit has device masks, so nothing can be added to it."),
    STILL_PENDING("Passes were dropped: a command buffer was submitted again before its last run was seen to end, which"
            + " Vulkan allows only with VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT. Its later runs are timed."),
    RECORDED_UNTIMED("Passes were dropped: they were recorded while timing was paused, or before their queue family"
            + " was known. They are timed once they are recorded again."),
    CALL_FAILED("Passes or frames were dropped: a Vulkan call of the agent's failed ({detail})."),
    PARTS_NO_ROOM("Parts of a pass were dropped: it had more regions than queries were set aside for. They are timed"
            + " once the command buffer is recorded again, if queries= leaves room."),
    PARTS_FORBIDDEN("A pass is timed whole, not in parts: timestamps cannot be written inside a pass with secondary"
            + " command buffers, multiview or suspension, one created before the agent was attached, or on MoltenVK or"
            + " KosmicKrisp."),
    NO_DRAWS("draws=on has no effect on MoltenVK and KosmicKrisp, which cannot take a timestamp between draws."),
    NAMES_FULL(
            "More than " + Names.MAX_NAMES + " distinct labels were seen, or more than " + SiteFinder.MAX_COMMAND_WALKS
                    + " dispatches and transfers in one command buffer have no label. Further ones count as <other>."),
    UNTIMED_QUEUE("Work on a transfer-only or video queue, or on one without timestamps, is not timed."),
    REUSABLE_TRANSFER("Some work on a transfer-only or video queue is not timed. Such a queue cannot reset queries, so"
            + " only command buffers begun with VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT are timed on it."),
    PROTECTED("Work in protected command buffers is not timed: they may hold no queries."),
    SHARED_QUEUE("Work on an internally synchronized queue is not timed: its submits may run side by side."),
    NO_STATISTICS("stats=on has no effect: the device lacks pipeline statistics, or was created before the agent"
            + " could enable them."),
    HOST_STATISTICS("Pipeline statistics are left out from here on: the program has statistics queries of its own,"
            + " and only one may be active. Timing goes on."),
    STATISTICS_FORBIDDEN("Pipeline statistics are left out for passes in or with secondary command buffers, with"
            + " several subpasses, multiview or suspension, and for render passes on a device with mesh shaders."
            + " Timing goes on."),

    // The rest keep draws from being sampled. Their passes are timed all the same.
    DRAWS_NO_RESET(
            "Draws in secondary buffers and in resumed passes are not sampled: their queries would need a reset from"
                    + " the host, which this device lacks or was created without."),
    DRAWS_SIMULTANEOUS(
            "Draws in secondary buffers with simultaneous use are not sampled: they could write a query twice."),
    DRAWS_UNSEEN_PASS("Draws in a render pass from before the agent was attached are not sampled, because its number of"
            + " views is unknown. Start the program with -javaagent to see them."),
    DRAWS_NO_QUERIES("Some draws are not told apart: they have used the queries that they may take without crowding out"
            + " a pass. Their time goes to the callers that they share, or to the pass itself."),
    DRAWS_RUN_AGAIN(
            "A command buffer that was expected to run once runs many times, so only some of its draws are sampled."
                    + " The time of the others stays with their passes. Record it again, or begin the buffers that do run once"
                    + " with VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT."),
    DRAWS_PER_TILE("Draws are not sampled in a pass that executes per tile, where no timestamp is allowed.");

    private final String template;

    VulkanCause(String template) {
        this.template = template;
    }

    @Override
    public String template() {
        return template;
    }
}
