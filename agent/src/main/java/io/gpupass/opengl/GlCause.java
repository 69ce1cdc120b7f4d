package io.gpupass.opengl;

import io.gpupass.frames.Cause;
import io.gpupass.naming.Names;
import io.gpupass.naming.sites.SiteFinder;

/** The reasons for not measuring something that are particular to OpenGL. */
enum GlCause implements Cause {
    UNREAD("Passes were dropped: their results can be read only while their context is current, and the program ended"
            + " or left the context before they came. A glFinish before it does so cures this."),
    UPPER_BOUND(
            "Some times of passes are upper bounds: the GPU began a pass before the driver had all of it, as in a"
                    + " read-back, and may have waited for the program. That part counts as idle, and not as busy or exclusive."),
    STUTTER("The program stood still in a pass that the GPU had begun. That time counts as idle, and so does the work"
            + " just before it, which makes the pass read short in such a frame."),
    MULTIVIEW("Passes were dropped: a timestamp is undefined while the draw framebuffer has several views, unless the"
            + " driver has GL_EXT_multiview_timer_query."),
    ELAPSED_ONLY(
            "This driver has no timestamps, so each pass is timed with elapsed queries. They cannot tell when it ran:"
                    + " it is taken to begin as soon as the program has issued it and the pass before has ended."),
    HOST_ELAPSED("Passes were dropped: the driver has only elapsed queries, of which one may be active, and the program"
            + " had one of its own."),
    DISJOINT("Passes were dropped: the driver reported a disjoint event, such as a change of the GPU's clock, which"
            + " makes the times of the frames in flight undefined."),
    QUERY_TAKEN("Passes were dropped: the program chose a query name that the agent was using. The agent has given"
            + " it up, and timing goes on."),
    GAVE_WAY("A device of another API has taken number 1. The OpenGL context goes on under a new number, and"
            + " its frames in flight were dropped."),
    NO_STAMP(
            "Passes were dropped: their frame ended inside glBegin or while a display list was compiled, where no timestamp"
                    + " may be written."),
    NAMES_FULL(
            "More than " + Names.MAX_NAMES + " distinct labels were seen, or more than " + SiteFinder.MAX_COMMAND_WALKS
                    + " dispatches and transfers in one frame have no label. Further ones count as <other>."),
    NO_STATISTICS("stats=on has no effect: it needs OpenGL 4.6, or ARB_pipeline_statistics_query and compute shaders."),
    HOST_STATISTICS("Pipeline statistics are left out from here on: the program has statistics queries of its own,"
            + " and only one may be active. Timing goes on."),
    LIST_STATISTICS("Pipeline statistics are left out for a pass in which a display list is compiled. Timing goes on.");

    private final String template;

    GlCause(String template) {
        this.template = template;
    }

    @Override
    public String template() {
        return template;
    }
}
