package io.gpupass.opengl;

import io.gpupass.frames.Cause;
import io.gpupass.naming.Names;
import io.gpupass.naming.sites.SiteFinder;

/** The reasons for not measuring something that are particular to OpenGL. */
enum GlCause implements Cause {
    UNREAD("A frame was dropped: its results can be read only while the context is current, and the program ended or"
            + " gave the context up before they came. A glFinish before the last swap cures this."),
    QUERY_TAKEN("Frames were dropped: the program chose a query name that the agent was using. The agent has given"
            + " it up, and timing goes on."),
    GAVE_WAY("A device of another API has taken number 1. The OpenGL context goes on under a new number, and"
            + " its frames in flight were dropped."),
    NO_STAMP("A frame was dropped: it ended inside glBegin or while a display list was compiled, where no timestamp"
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
