package io.gpupass.opengl.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.memory.ObjectKind;
import io.gpupass.opengl.GlCalls;
import io.gpupass.opengl.memory.Bindings;
import io.gpupass.opengl.memory.ContextObjects;
import io.gpupass.opengl.memory.GlMemoryCall;
import io.gpupass.opengl.memory.GlObjects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** Receives the host's OpenGL calls for {@code memory=on}. The woven code keeps whatever it throws from the host. */
public final class GlMemoryHook extends Hook {
    private static final GlMemoryCall[] CALLS = GlMemoryCall.values();
    private static final ObjectKind[] KINDS = ObjectKind.values();

    private final GlCalls calls;
    private final GlObjects objects;

    public GlMemoryHook(GlCalls calls, GlObjects objects) {
        this.calls = calls;
        this.objects = objects;
    }

    @Override
    public long before(int number, @Nullable Object array, long a, long b, long c) {
        ContextObjects context = calls.objects(objects, false);
        if (context != null && CALLS[number] == GlMemoryCall.DELETE_PROGRAM) {
            context.deleted(ObjectKind.PROGRAM, (int) a);
        } else if (context != null) {
            for (int i = 0; i < count(array, b); i++) {
                context.deleted(KINDS[(int) a], nameAt(array, c, i));
            }
        }
        return 0;
    }

    @Override
    public void returned(
            int number,
            @Nullable Object self,
            long result,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g,
            long h) {
        GlMemoryCall call = CALLS[number];
        ContextObjects context = switch (call) {
            case CAPABILITIES -> self != null ? calls.currentObjects(objects) : null;
            case SYNCHRONIZED -> objects.gpu.isBudgetDue() ? calls.currentObjects(objects) : null;
            case GENERATE, CREATE_PROGRAM, IMAGE, STORAGE, MULTISAMPLE, RENDERBUFFER -> calls.objects(objects, false);
            default -> calls.objects(objects, true);
        };
        if (context == null || frequent(context, call, (int) a, (int) b, c, (int) d)) {
            return;
        }
        int target = (int) b;
        int width = (int) e;
        int height = (int) f;
        switch (call) {
            case GENERATE -> {
                for (int i = 0; i < count(self, b); i++) {
                    int name = nameAt(self, c, i);
                    context.generated(KINDS[(int) a], name, count(self, b) == 1);
                    context.targeted(name, (int) d);
                }
            }
            case BIND_UNITS -> {
                for (int i = 0; i < count(self, b); i++) {
                    context.bound.bindUnit((int) a + i, nameAt(self, c, i));
                }
            }
            case CREATE_PROGRAM -> context.generated(ObjectKind.PROGRAM, (int) result, true);
            case LABEL ->
                context.labelled(
                        (int) a, (int) b, d == 0 ? "" : c < e ? MemoryUtil.memUTF8(d) : MemoryUtil.memUTF8(d, (int) c));
            case SYNCHRONIZED -> context.driver.readBudget(objects.gpu);
            case IMAGE ->
                context.image(context.texture(a, target), target, (int) c, (int) d, (int) h, width, height, (int) g);
            case STORAGE ->
                context.storage(context.texture(a, target), target, (int) c, (int) d, width, height, (int) g);
            case MULTISAMPLE ->
                context.multisample(context.texture(a, target), (int) c, (int) d, width, height, (int) g);
            case MIPMAPS -> context.mipmaps(context.texture(a, target));
            case RENDERBUFFER -> context.renderbuffer((int) a, (int) b, (int) c, (int) d, (int) e);
            default -> {}
        }
    }

    /** Takes the calls that come thousands of times a frame, and returns false for the others. */
    private static boolean frequent(ContextObjects context, GlMemoryCall call, int a, int b, long c, int d) {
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

    private static long count(@Nullable Object array, long count) {
        return array instanceof int[] names ? names.length : count;
    }

    private static int nameAt(@Nullable Object array, long address, int index) {
        if (array instanceof int[] names) {
            return names[index];
        }
        return address == 0 ? 0 : MemoryUtil.memGetInt(address + (long) index * Integer.BYTES);
    }
}
