package io.gpupass.demo.linkedlist;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.jmx.PassTiming;
import io.gpupass.demo.vulkan.Barriers;
import io.gpupass.demo.vulkan.Buffer;
import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Frames.Frame;
import io.gpupass.demo.vulkan.Instance;
import io.gpupass.demo.vulkan.Layout;
import io.gpupass.demo.vulkan.Pipelines;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Shader;
import io.gpupass.demo.vulkan.Stopwatch;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Measures atomic inserts into linked lists, by the agent's MXBean and by timestamps of its own. An iteration is a frame. */
public final class Benchmark {
    private static final int CLEAR_LAP = 0;
    private static final int INSERT_LAP = 1;

    private final Scope scope;
    private final Frames frames;
    private final Stopwatch stopwatch;
    private final Buffer heads;
    private final Buffer next;
    private final Layout layout;
    private final long pipeline;
    private final long set;

    public Benchmark(Scope scope) {
        this.scope = scope;
        frames = new Frames(scope);
        stopwatch = new Stopwatch(scope, 2);
        int usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                | VK_BUFFER_USAGE_TRANSFER_SRC_BIT
                | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
        heads = Buffer.onDevice(scope, Lists.HEADS * Integer.BYTES, usage);
        next = Buffer.onDevice(scope, Lists.NODES * Integer.BYTES, usage);
        layout = Layout.create(
                scope,
                VK_SHADER_STAGE_COMPUTE_BIT,
                List.of(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER));
        pipeline = Pipelines.compute(scope, layout, Shader.compile(scope, "insert.comp"));
        set = layout.set(scope, List.of(new Layout.Data(heads.handle()), new Layout.Data(next.handle())));
    }

    /** Runs at least one iteration, prints the rates, and returns how many it ran. */
    public long run(long iterations, BooleanSupplier stopped) {
        long done = 0;
        do {
            iterate();
        } while (++done < iterations && !stopped.getAsBoolean());
        scope.gpu().waitIdle();

        // Read first: the check's own copies are transfers too.
        String byAgent = PassTiming.totalsOf(done)
                .map(totals -> Rate.of(totals)
                        .map(Rate::describe)
                        .orElseGet(() -> "no rate, since no whole iteration was timed. " + PassTiming.status()))
                .orElse("no rate, since " + PassTiming.ABSENT);
        check();
        System.out.println("checked: each of " + Lists.NODES + " nodes is in its list once");
        System.out.println("gpupass: " + byAgent);
        System.out.println("own timestamps: " + new Rate(done, stopwatch.totalMs()).describe());
        return done;
    }

    private void iterate() {
        Instance instance = scope.gpu().instance();
        Frame frame = frames.begin();
        stopwatch.beginFrame(frame);
        layout.bind(frame.commands(), pipeline, set);
        Barriers.afterWrites(frame.commands());
        instance.label(frame.commands(), "clear", () -> clearStage(frame));
        Barriers.afterWrites(frame.commands());
        instance.label(frame.commands(), "insert", () -> insertStage(frame));
        stopwatch.endFrame(frame);
        frames.submit(frame);
    }

    private void clearStage(Frame frame) {
        stopwatch.start(frame, CLEAR_LAP);
        vkCmdFillBuffer(frame.commands(), heads.handle(), 0, VK_WHOLE_SIZE, Lists.END);
        stopwatch.stop(frame, CLEAR_LAP);
    }

    private void insertStage(Frame frame) {
        stopwatch.start(frame, INSERT_LAP);
        vkCmdDispatch(frame.commands(), Lists.INVOCATIONS / Lists.WORKGROUP_SIZE, 1, 1);
        stopwatch.stop(frame, INSERT_LAP);
    }

    private void check() {
        Buffer.Mapped headsCopy = Buffer.readback(scope, heads.sizeBytes());
        Buffer.Mapped nextCopy = Buffer.readback(scope, next.sizeBytes());
        frames.readBack(commands -> {
            copy(commands, heads, headsCopy);
            copy(commands, next, nextCopy);
        });
        Lists.check(headsCopy.bytes().asIntBuffer(), nextCopy.bytes().asIntBuffer());
    }

    private static void copy(VkCommandBuffer commands, Buffer from, Buffer.Mapped to) {
        try (MemoryStack stack = stackPush()) {
            vkCmdCopyBuffer(
                    commands,
                    from.handle(),
                    to.handle(),
                    VkBufferCopy.calloc(1, stack).size(from.sizeBytes()));
        }
    }
}
