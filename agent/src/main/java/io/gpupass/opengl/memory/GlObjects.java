package io.gpupass.opengl.memory;

import io.gpupass.memory.Handles;
import io.gpupass.memory.LiveObjects;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The host's contexts, and which of them share their objects. */
final class GlObjects {
    /**
     * Contexts that share objects. OpenGL does not tell which do, and native code may have made them. So the first
     * context of a group gets a shader of ours with a source of its own, and any context that has it is in the group.
     */
    record ShareGroup(Handles shared, int shader, String source) {}

    private static final AtomicInteger GROUPS = new AtomicInteger();

    private final LiveObjects table;
    private final List<ContextObjects> contexts = new CopyOnWriteArrayList<>();

    /** Holds the driver's figures, which are the same in all contexts, and no object. */
    final Handles gpu;

    GlObjects(LiveObjects table) {
        this.table = table;
        gpu = table.newHandles();
    }

    /** Returns the context that is current on this thread, as the window system confirms. */
    @Nullable
    ContextObjects current(MemoryDriver driver, @Nullable ContextObjects presumed) {
        long handle = driver.currentContext();
        if (presumed != null && presumed.handle == handle && !presumed.ended) {
            return presumed;
        }
        for (ContextObjects context : contexts) {
            if (context.handle == handle) {
                return context;
            }
        }
        return handle == 0 ? null : add(handle, driver);
    }

    /** Ends the contexts that have this handle, window or window system. The last of a group takes its objects along. */
    synchronized void destroy(long handle) {
        for (ContextObjects context : List.copyOf(contexts)) {
            if (handle != 0 && (context.handle == handle || context.window == handle || context.system == handle)) {
                contexts.remove(context);
                context.ended = true;
                context.own.close();
                if (contexts.stream().noneMatch(other -> other.group.equals(context.group))) {
                    context.group.shared.close();
                }
            }
        }
        if (contexts.isEmpty()) {
            gpu.budget(0, 0);
        }
    }

    /** The lock keeps two new contexts of one group from each starting a group. */
    private synchronized ContextObjects add(long handle, MemoryDriver driver) {
        ContextObjects context = new ContextObjects(handle, groupOf(driver), table.newHandles());
        contexts.add(context);
        driver.readBudget(gpu);
        return context;
    }

    private ShareGroup groupOf(MemoryDriver driver) {
        for (ContextObjects other : contexts) {
            if (driver.hasShader(other.group.shader, other.group.source)) {
                return other.group;
            }
        }
        String source = "// gpupass: share group " + GROUPS.incrementAndGet();
        return new ShareGroup(table.newHandles(), driver.newShader(source), source);
    }
}
