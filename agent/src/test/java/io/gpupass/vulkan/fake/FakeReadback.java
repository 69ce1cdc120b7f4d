package io.gpupass.vulkan.fake;

import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.Readback;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A simulated command buffer of the agent's, with its words and its event. */
final class FakeReadback implements Readback {
    final Map<Integer, Long> words = new HashMap<>();
    boolean eventSet;

    private final FakeGpu gpu;
    private final long handle;
    private final int family;
    private final int size;
    private final List<Command> commands = new ArrayList<>();
    private boolean recording;
    private boolean executable;
    private boolean eventSeen;
    private FakeQueue queue;
    private long submit;

    FakeReadback(FakeGpu gpu, long handle, int family, int size) {
        this.gpu = gpu;
        this.handle = handle;
        this.family = family;
        this.size = size;
    }

    /** It is recorded for one submit only. */
    List<Command> submitTo(FakeQueue to, long number) {
        gpu.check(!mayBePending(), Rule.REUSE_ONLY_AFTER_FENCE);
        gpu.check(executable && to.family.index() == family, Rule.SUBMIT_ONLY_WHAT_FITS);
        executable = false;
        queue = to;
        submit = number;
        return List.copyOf(commands);
    }

    @Override
    public long commandBuffer() {
        return handle;
    }

    @Override
    public void begin() {
        synchronized (gpu) {
            gpu.check(!mayBePending(), Rule.REUSE_ONLY_AFTER_FENCE);
            executable = false;
            gpu.call(Failures.Call.BEGIN_COMMANDS);
            commands.clear();
            recording = true;
            eventSet = false;
            eventSeen = false;
            queue = null;
        }
    }

    @Override
    public void fetch(QueryType type, long pool, int first, int count, int firstWord) {
        synchronized (gpu) {
            FakeQueries queries = gpu.command(pool, first, count);
            gpu.check(recording, Rule.RECORD_ONLY_WHILE_RECORDING);
            gpu.check(queries.type == type && firstWord + count * type.words <= size, Rule.QUERY_IN_RANGE);
            for (int word = 0; word < count * type.words; word++) {
                words.put(firstWord + word, 0L);
            }
            commands.add(new Command.CopyQueries(queries, first, count, this, firstWord));
        }
    }

    @Override
    public void end() {
        synchronized (gpu) {
            gpu.check(recording, Rule.RECORD_ONLY_WHILE_RECORDING);
            recording = false;
            gpu.call(Failures.Call.END_COMMANDS);
            commands.add(new Command.SetEvent(this));
            executable = true;
        }
    }

    @Override
    public boolean isDone() {
        synchronized (gpu) {
            if (!gpu.traits.events()) {
                return false;
            }
            gpu.call(Failures.Call.EVENT_STATUS);
            eventSeen |= eventSet;
            return eventSet;
        }
    }

    @Override
    public long word(int index) {
        synchronized (gpu) {
            gpu.checkAlive();
            boolean proved = queue != null && (eventSeen || !mayBePending());
            gpu.check(proved && !gpu.failures.isLossKnown() && words.containsKey(index), Rule.READ_ONLY_AFTER_PROOF);
            return words.getOrDefault(index, 0L);
        }
    }

    private boolean mayBePending() {
        return queue != null && submit > queue.provedSubmit;
    }
}
