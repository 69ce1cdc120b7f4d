package io.gpupass.opengl;

import io.gpupass.model.Notices;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.HostObjects;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.Target;
import io.gpupass.naming.sites.Targets;
import io.gpupass.support.LongMap;
import io.gpupass.support.NativeText;

/**
 * What the host has bound, attached and labelled in one context. It is followed from the host's calls, because a
 * threaded driver would synchronize at every question. Only the thread on which the context is current touches it.
 */
final class GlState implements NativeText {
    /** Eight colour attachments, and one for depth or stencil. */
    private static final int ATTACHMENTS = 9;

    final Labels labels;
    final Targets targets;

    GlDriver driver;

    /** The draw framebuffer. */
    int framebuffer;

    /** The size of the viewport. */
    int width;

    int height;

    /** How many debug groups are open. */
    int depth;

    boolean inBegin;

    /** True once the host has begun a query for one of the statistics. It may do so before its first draw. */
    boolean hostCounts;

    /** The mode of the display list that is being compiled, or zero. */
    int listMode;

    private final HostObjects objects = new HostObjects(this);
    private final LabelStack groups;
    private final LongMap<long[]> attached = new LongMap<>();
    private final Attachments attachments = new Attachments();
    private long program;
    private long programPipeline;

    /** The address just past the text that is being read. {@link #byteAt} gives a zero there, as naming expects. */
    private long textEnd;

    GlState(GlDriver driver, Notices notices) {
        this.driver = driver;
        labels = new Labels(this, notices::warn);
        groups = new LabelStack(labels);
        targets = new Targets(objects);
    }

    @Override
    public byte byteAt(long address) {
        return address == textEnd ? 0 : driver.byteAt(address);
    }

    /**
     * No query may be made between {@code glBegin} and {@code glEnd}, and one made for a list would be compiled into
     * it.
     */
    boolean mayQuery() {
        return !inBegin && listMode == 0;
    }

    void queryBegun(int target) {
        for (int statistic : Gl.STATISTICS) {
            hostCounts |= target == statistic;
        }
    }

    void viewport(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
    }

    void use(int type, long name) {
        if (type == Gl.PROGRAM) {
            program = key(type, name);
        } else {
            programPipeline = key(type, name);
        }
    }

    /** Returns the handle of what draws and dispatches run. A program in use outranks a program pipeline. */
    long pipeline() {
        return (int) program != 0 ? program : programPipeline;
    }

    String pipelineName() {
        String label = objects.get(ObjectType.PIPELINE, pipeline()).name();
        int number = (int) pipeline();
        return !label.isEmpty() || number == 0 ? label : (pipeline() == program ? "program " : "pipeline ") + number;
    }

    void attach(int toFramebuffer, int attachment, int type, long name) {
        long[] slots = attached.get(toFramebuffer);
        if (slots == null) {
            slots = new long[ATTACHMENTS];
            attached.put(toFramebuffer, slots);
        }
        int colour = attachment - Gl.COLOR_ATTACHMENT0;
        slots[colour >= 0 && colour < ATTACHMENTS ? colour : ATTACHMENTS - 1] = name == 0 ? 0 : key(type, name);
    }

    /** A negative length stands for a text that ends in a zero. */
    void label(int identifier, int name, long length, long text) {
        int type = identifier == Gl.PROGRAM_OBJECT_EXT ? Gl.PROGRAM : identifier;
        if (isProgram(type) || type == Gl.FRAMEBUFFER || type == Gl.TEXTURE || type == Gl.RENDERBUFFER) {
            textEnd = length < 0 ? 0 : text + length;
            objects.named(typeOf(type), key(type, name), text);
        }
    }

    void deleted(int type, int name) {
        objects.destroyed(typeOf(type), key(type, name));
        if (type == Gl.FRAMEBUFFER) {
            attached.remove(name);
        }
    }

    Label push(long length, long text) {
        textEnd = length < 0 ? 0 : text + length;
        Label label = labels.at(text);
        groups.push(label, ThreadRules.name());
        depth++;
        return label;
    }

    void pop() {
        groups.pop();
        depth--;
    }

    void beginFrame(long serial) {
        groups.beginFrame(serial);
    }

    LabelPath path() {
        return groups.pathUnder(labels.root(), ThreadRules.name());
    }

    /** A render pass takes the label of its framebuffer, else of its first labelled attachment. */
    Target target(PassKind kind) {
        if (kind == PassKind.COMPUTE) {
            return targets.of(kind.text(), ObjectType.PIPELINE, pipeline());
        }
        if (kind == PassKind.TRANSFER) {
            return targets.of(kind.text(), ObjectType.IMAGE, 0);
        }
        attachments.dynamic(0, 0, false);
        attachments.add(key(Gl.FRAMEBUFFER, framebuffer));
        long[] slots = attached.get(framebuffer);
        for (int i = 0; slots != null && i < slots.length; i++) {
            attachments.add(slots[i]);
        }
        return targets.of(attachments);
    }

    /** Naming knows only Vulkan's types, so a framebuffer, texture or renderbuffer counts as an image view. */
    private static ObjectType typeOf(int type) {
        return isProgram(type) ? ObjectType.PIPELINE : ObjectType.IMAGE_VIEW;
    }

    private static boolean isProgram(int type) {
        return type == Gl.PROGRAM || type == Gl.PROGRAM_PIPELINE;
    }

    /** Each type of object counts its names from 1, so the type is part of the handle. */
    private static long key(int type, long name) {
        return (long) type << Integer.SIZE | Integer.toUnsignedLong((int) name);
    }
}
