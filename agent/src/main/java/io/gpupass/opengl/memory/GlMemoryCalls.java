package io.gpupass.opengl.memory;

import io.gpupass.memory.LiveObjects;
import io.gpupass.memory.ObjectKind;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Hands each of the host's calls to the context that is current on its thread. */
public final class GlMemoryCalls {
    private static final ObjectKind[] KINDS = ObjectKind.values();

    private static final class HostThread {
        final Thread owner = Thread.currentThread();

        @Nullable
        ContextObjects context;

        /** Where the context that the host has just made current comes from. */
        long system;

        long window;
    }

    private final GlObjects objects;
    private final ThreadLocal<HostThread> threads = ThreadLocal.withInitial(HostThread::new);

    /** A driver is not kept in its thread's value, which would keep the host's class loader alive. */
    private final Map<Thread, MemoryDriver> drivers = Collections.synchronizedMap(new WeakHashMap<>());

    /** Saves the thread that draws a look-up at each call. Only its owner uses the value, so it needs no barrier. */
    private @Nullable HostThread latest;

    public GlMemoryCalls(LiveObjects table) {
        objects = new GlObjects(table);
    }

    public @Nullable MemoryDriver driver() {
        return drivers.get(Thread.currentThread());
    }

    /** The host has set its thread's capabilities. A context counts from then on, since it keeps its group's objects alive. */
    public void useDriver(@Nullable MemoryDriver driver) {
        if (driver == null) {
            drivers.remove(Thread.currentThread());
        } else {
            drivers.put(Thread.currentThread(), driver);
        }
        confirm(driver);
    }

    public void before(GlMemoryCall call, @Nullable Object array, long a, long b, long c) {
        if (call == GlMemoryCall.DESTROY) {
            objects.destroy(a);
            return;
        }
        MemoryDriver driver = driver();
        ContextObjects context = confirm(driver);
        if (context != null && call == GlMemoryCall.DELETE_PROGRAM) {
            context.deleted(ObjectKind.PROGRAM, (int) a);
        } else if (context != null && driver != null) {
            for (int i = 0; i < count(array, b); i++) {
                context.deleted(KINDS[(int) a], nameAt(driver, array, c, i));
            }
        }
    }

    /** Takes the calls that come thousands of times a frame, and trusts that the context is the one seen last. Returns false for the others. */
    public boolean frequent(GlMemoryCall call, int a, int b, long c, int d) {
        HostThread thread = thread();
        ContextObjects context = thread.context;
        if (context == null) {
            return false;
        }
        Bindings bound = context.bound;
        switch (call) {
            case BIND_BUFFER -> bound.bindBuffer(a, b);
            case BUFFER_DATA -> context.bufferData(a, b, c, d);
            case BIND_TEXTURE -> {
                bound.bindTexture(c == 0 ? bound.activeUnit : (int) c - Bindings.TEXTURE0, a, b);
                context.targeted(b, a);
            }
            case ACTIVE_TEXTURE -> bound.activeUnit = a - Bindings.TEXTURE0;
            case BIND_UNIT -> bound.bindUnit(a, b);
            case BIND_RENDERBUFFER -> bound.renderbuffer = a;
            case BIND_VERTEX_ARRAY -> bound.vertexArray = a;
            case ELEMENT_BUFFER -> bound.bindElements(a, b);
            case PARAMETER -> context.parameter(context.texture(a, b), (int) c, d);
            default -> {
                return false;
            }
        }
        return true;
    }

    public void makeCurrent(long system, long window) {
        HostThread thread = thread();
        thread.context = null;
        thread.system = system;
        thread.window = window;
    }

    /** Takes any other call that has returned. Its arguments are those that {@link GlMemoryCall} lists. */
    public void returned(
            GlMemoryCall call,
            @Nullable Object array,
            int result,
            int a,
            int b,
            long c,
            long d,
            int e,
            int f,
            int g,
            int h) {
        MemoryDriver driver = driver();
        ContextObjects context = confirm(driver);
        if (context == null || driver == null) {
            return;
        }
        switch (call) {
            case GENERATE -> {
                for (int i = 0; i < count(array, b); i++) {
                    int name = nameAt(driver, array, c, i);
                    context.generated(KINDS[a], name);
                    context.targeted(name, (int) d);
                }
            }
            case BIND_UNITS -> {
                for (int i = 0; i < count(array, b); i++) {
                    context.bound.bindUnit(a + i, nameAt(driver, array, c, i));
                }
            }
            case CREATE_PROGRAM -> context.generated(ObjectKind.PROGRAM, result);
            case IMAGE, UNIT_IMAGE ->
                context.image(texture(context, call, a, b), b, (int) c, Texels.of((int) d, h, driver.isEs()), e, f, g);
            case STORAGE -> context.storage(context.texture(a, b), b, (int) c, (int) d, e, f, g);
            case MULTISAMPLE -> context.multisample(context.texture(a, b), (int) c, (int) d, e, f, g);
            case MIPMAPS, UNIT_MIPMAPS -> context.mipmaps(texture(context, call, a, b));
            case RENDERBUFFER -> context.renderbuffer(a, b, (int) c, (int) d, e);
            case LABEL -> context.labelled(a, b, d == 0 ? "" : driver.textAt(d, c < e ? -1 : (int) c));
            case SYNCHRONIZED -> {
                if (objects.gpu.isBudgetDue()) {
                    driver.readBudget(objects.gpu);
                }
            }
            // This is the first call since the context was made current.
            default -> frequent(call, a, b, c, (int) d);
        }
    }

    private static int texture(ContextObjects context, GlMemoryCall call, int object, int target) {
        boolean isUnit = call == GlMemoryCall.UNIT_IMAGE || call == GlMemoryCall.UNIT_MIPMAPS;
        return isUnit ? context.bound.texture(object - Bindings.TEXTURE0, target) : context.texture(object, target);
    }

    private static long count(@Nullable Object array, long count) {
        return array instanceof int[] names ? names.length : count;
    }

    private static int nameAt(MemoryDriver driver, @Nullable Object array, long address, int index) {
        if (array instanceof int[] names) {
            return names[index];
        }
        return address == 0 ? 0 : driver.intAt(address + (long) index * Integer.BYTES);
    }

    private HostThread thread() {
        HostThread thread = latest;
        return thread != null && thread.owner == Thread.currentThread() ? thread : threads.get();
    }

    private @Nullable ContextObjects confirm(@Nullable MemoryDriver driver) {
        HostThread thread = thread();
        ContextObjects context = driver == null ? null : objects.current(driver, thread.context);
        if (context != null && thread.system != 0) {
            context.system = thread.system;
            context.window = thread.window;
            thread.system = 0;
        }
        thread.context = context;
        latest = context != null ? thread : null;
        return context;
    }
}
