package io.gpupass.vulkan.fake;

import io.gpupass.model.PassKind;

/** What a simulated command buffer holds. */
public sealed interface Command {
    /** Written by the agent. */
    sealed interface Ours extends Command {}

    record Reset(FakeQueries pool, int first, int count) implements Ours {}

    record Stamp(FakeQueries pool, int query) implements Ours {}

    record BeginQuery(FakeQueries pool, int query) implements Ours {}

    record EndQuery(FakeQueries pool, int query) implements Ours {}

    record CopyQueries(FakeQueries pool, int first, int count, FakeReadback into, int firstWord) implements Ours {}

    record SetEvent(FakeReadback readback) implements Ours {}

    record BeginPass(boolean inline, boolean multiview, boolean suspends, boolean resumes) implements Command {}

    record NextSubpass(boolean inline) implements Command {}

    record EndPass() implements Command {}

    /** A draw, dispatch or transfer. Nothing else takes time. */
    record Work(PassKind kind, int ticks) implements Command {}

    record BeginLabel(String text) implements Command {}

    record EndLabel() implements Command {}

    record Execute(FakeBuffer secondary) implements Command {}

    /** The begin or end of a statistics query of the host's. */
    record HostQuery(boolean begins) implements Command {}
}
