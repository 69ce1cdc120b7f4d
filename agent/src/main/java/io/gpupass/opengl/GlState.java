package io.gpupass.opengl;

import io.gpupass.draws.Creators;
import io.gpupass.draws.SampleCounter;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.HostObjects;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Target;
import io.gpupass.naming.sites.Targets;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import io.gpupass.support.LongMap;
import org.jspecify.annotations.Nullable;

/**
 * What the host has bound, attached and labelled in one context. It is followed from the host's calls, because a
 * threaded driver would synchronize at every question. Only the thread on which the context is current touches it.
 */
final class GlState {
    final GlNaming naming;
    final SiteFinder finder;
    final SampleCounter samples = new SampleCounter();
    GlDriver driver;

    /** The name of the draw framebuffer, and what is known of it. */
    int framebuffer;

    GlFramebuffer bound = new GlFramebuffer();

    /** The size of the viewport. */
    int width;

    int height;

    /** How many debug groups are open. */
    int depth;

    boolean inBegin;

    /** True once the host has begun a query for one of the statistics. It may do so before its first draw. */
    boolean hostCounts;

    /** True while an elapsed query of the host's is active. */
    boolean hostElapses;

    /** True if the agent has read, and so cleared, a disjoint event of which the host has not heard. */
    boolean owesDisjoint;

    /** The mode of the display list that is being compiled, or zero. */
    int listMode;

    private final HostObjects objects;
    private final Targets targets;
    private final LabelStack groups;
    private final LongMap<GlFramebuffer> framebuffers = new LongMap<>();
    private final Attachments attachments = new Attachments();

    /** With {@code draws=on}, the stack that linked each program in this context. */
    private final LongMap<JavaStack> linkedBy = new LongMap<>();

    private final Creators creators = new Creators();
    private long program;
    private long programPipeline;

    GlState(GlDriver driver, GlNaming naming) {
        this.driver = driver;
        this.naming = naming;
        finder = new SiteFinder(naming.sites);
        objects = new HostObjects(naming);
        groups = new LabelStack(naming.labels);
        targets = new Targets(objects);
        framebuffers.put(0, bound);
    }

    /**
     * No query may be made between {@code glBegin} and {@code glEnd}, and one made for a list would be compiled into
     * it.
     */
    boolean mayQuery() {
        return !inBegin && listMode == 0;
    }

    void queryBegun(int target) {
        hostElapses |= target == Gl.TIME_ELAPSED;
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
        samples.boundPipeline(pipeline());
    }

    void linked(int name) {
        JavaStack stack = Stacks.walk();
        creators.count(stack, 1);
        forgetCreator(linkedBy.put(key(Gl.PROGRAM, name), stack));
    }

    private void forgetCreator(@Nullable JavaStack stack) {
        if (stack != null) {
            creators.count(stack, -1);
        }
    }

    /** Returns the handle of what draws and dispatches run. A program in use outranks a program pipeline. */
    long pipeline() {
        return (int) program != 0 ? program : programPipeline;
    }

    String pipelineName() {
        String label = objects.get(ObjectType.PIPELINE, pipeline()).name();
        int number = (int) pipeline();
        if (!label.isEmpty() || number == 0) {
            return label;
        }
        JavaStack creator = linkedBy.get(pipeline());
        return (pipeline() == program ? "program " : "pipeline ")
                + number
                + (creator == null ? "" : creators.from(creator));
    }

    void bind(int name) {
        bound.wasLeft = true;
        framebuffer = name;
        bound = framebuffer(name);
    }

    /** Returns true if this changes what the draw framebuffer draws into. {@code image} is the level and the layer. */
    boolean attach(int toFramebuffer, int attachment, int type, int name, long image) {
        GlFramebuffer changed = framebuffer(toFramebuffer);
        int colour = attachment - Gl.COLOR_ATTACHMENT0;
        int slot = colour >= 0 && colour < GlFramebuffer.DEPTH ? colour : GlFramebuffer.DEPTH;
        long object = name == 0 ? 0 : key(type, name);
        long newImage = name == 0 ? 0 : image;
        boolean differs = changed.objects[slot] != object || changed.images[slot] != newImage;
        changed.objects[slot] = object;
        changed.images[slot] = newImage;
        return noteChange(changed, differs);
    }

    /** The same for the draw buffers, which are the sum of a {@link #drawBufferBit} for each. */
    boolean drawBuffers(int ofFramebuffer, int bits) {
        GlFramebuffer changed = framebuffer(ofFramebuffer);
        boolean differs = changed.drawBuffers != bits;
        changed.drawBuffers = bits;
        return noteChange(changed, differs);
    }

    /** The window's back buffer is the one that it starts with, like a framebuffer's first attachment. */
    static int drawBufferBit(int buffer) {
        int colour = buffer - Gl.COLOR_ATTACHMENT0;
        return colour >= 0 && colour < GlFramebuffer.DEPTH ? 1 << colour : buffer == Gl.BACK ? 1 : buffer << Byte.SIZE;
    }

    /** A negative length stands for a text that ends in a zero. */
    void label(int identifier, int name, long length, long text) {
        int type = identifier == Gl.PROGRAM_OBJECT_EXT ? Gl.PROGRAM : identifier;
        if (isProgram(type) || type == Gl.FRAMEBUFFER || type == Gl.TEXTURE || type == Gl.RENDERBUFFER) {
            synchronized (naming) {
                naming.expectText(driver, text, length);
                objects.named(typeOf(type), key(type, name), text);
            }
        }
    }

    void deleted(int type, int name) {
        objects.destroyed(typeOf(type), key(type, name));
        forgetCreator(linkedBy.remove(key(type, name)));
        if (type == Gl.FRAMEBUFFER) {
            framebuffers.remove(name);
        }
    }

    Label push(long length, long text) {
        synchronized (naming) {
            naming.expectText(driver, text, length);
            Label label = naming.labels.at(text);
            groups.beginFrame(naming.serial);
            groups.push(label, ThreadRules.name());
            depth++;
            return label;
        }
    }

    void pop() {
        synchronized (naming) {
            groups.beginFrame(naming.serial);
            groups.pop();
            depth--;
        }
    }

    LabelPath path() {
        synchronized (naming) {
            groups.beginFrame(naming.serial);
            return groups.pathUnder(naming.labels.root(), ThreadRules.name());
        }
    }

    /** A render pass takes the label of its framebuffer, else of the first labelled attachment that it draws into. */
    Target target(PassKind kind) {
        if (kind == PassKind.COMPUTE) {
            return targets.of(kind.text(), ObjectType.PIPELINE, pipeline());
        }
        if (kind == PassKind.TRANSFER) {
            return targets.of(kind.text(), ObjectType.IMAGE, 0);
        }
        attachments.dynamic(0, 0, false);
        attachments.add(key(Gl.FRAMEBUFFER, framebuffer));
        for (int slot = 0; slot < GlFramebuffer.ATTACHMENTS; slot++) {
            if (slot == GlFramebuffer.DEPTH || (bound.drawBuffers & 1 << slot) != 0) {
                attachments.add(bound.objects[slot]);
            }
        }
        return targets.of(attachments);
    }

    private boolean noteChange(GlFramebuffer changed, boolean differs) {
        changed.site = differs ? null : changed.site;
        return differs && changed == bound;
    }

    private GlFramebuffer framebuffer(int name) {
        GlFramebuffer known = framebuffers.get(name);
        if (known == null) {
            known = new GlFramebuffer();
            framebuffers.put(name, known);
        }
        return known;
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
