package io.gpupass.opengl;

import io.gpupass.draws.Creators;
import io.gpupass.draws.SampleCounter;
import io.gpupass.model.CallCounter;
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

    /** The calls since the last batch was sealed. */
    final CallCounter calls = new CallCounter();

    GlDriver driver;

    /** The name of the draw framebuffer, and what is known of it. */
    int framebuffer;

    GlFramebuffer bound = new GlFramebuffer();

    /** The stack that began the latest pass, if it was walked. */
    @Nullable
    JavaStack latestStack;

    /** The size of the viewport. */
    int width;

    int height;

    /** How many debug groups are open, and the one that was pushed last. */
    int depth;

    @Nullable
    Label pushed;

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
        objects = new HostObjects(driver);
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

    /** A clear of another framebuffer than the bound one is a mere transfer, and so is a blit into another than the window's. */
    GlCall meaningOf(GlCall call, long into) {
        boolean isTransfer =
                call == GlCall.CLEAR ? nameOf(into) != framebuffer : call == GlCall.BLIT && nameOf(into) != 0;
        return isTransfer ? GlCall.TRANSFER : call;
    }

    /** Takes a call that is about to be made. Returns true if later draws go into other images. */
    boolean follow(GlCall call, int @Nullable [] array, long a, long b, long c) {
        samples.size(a, call == GlCall.DRAW ? b : 0, (int) c);
        int before = framebuffer;
        boolean changesImages = false;
        switch (call) {
            case BIND_FRAMEBUFFER -> bind(a == Gl.READ_FRAMEBUFFER ? framebuffer : (int) b);
            case ATTACH -> changesImages = upper(a) != Gl.READ_FRAMEBUFFER && attach(framebuffer, (int) a, b, c);
            case ATTACH_NAMED -> changesImages = attach(upper(a), (int) a, b, c);
            case DRAW_BUFFERS -> {
                int bits = 0;
                for (int i = 0; i < length(array, b, c); i++) {
                    bits |= GlFramebuffer.drawBufferBit(element(array, b, c, i));
                }
                changesImages = framebuffer(nameOf(a)).drawInto(bits) && nameOf(a) == framebuffer;
            }
            case DELETE -> {
                for (int i = 0; i < length(array, b, c); i++) {
                    deleted((int) a, element(array, b, c, i));
                }
            }
            case LABEL -> label(upper(a), (int) a, b, c);
            case PUSH_GROUP -> push(a < c ? -1 : a, b);
            case POP_GROUP -> pop();
            case USE_QUERY -> {
                hostElapses |= a == Gl.TIME_ELAPSED;
                for (int statistic : Gl.STATISTICS) {
                    hostCounts |= a == statistic;
                }
            }
            case END_QUERY -> hostElapses = false;
            default -> {}
        }
        return changesImages || framebuffer != before;
    }

    /** A list comes as an array, as a count with an address, or as a single {@code value} without an address. */
    static long length(int @Nullable [] array, long value, long address) {
        return array != null ? array.length : address != 0 ? value : 1;
    }

    int element(int @Nullable [] array, long value, long address, int index) {
        return array != null
                ? array[index]
                : address != 0 ? driver.intAt(address + (long) index * Integer.BYTES) : (int) value;
    }

    void use(int type, long name) {
        if (type == Gl.PROGRAM) {
            program = key(type, name);
        } else {
            programPipeline = key(type, name);
        }
        samples.boundPipeline(pipeline());
        calls.pipelines++;
    }

    void linked(int name) {
        JavaStack stack = Stacks.walk();
        creators.count(stack, 1);
        forgetCreator(linkedBy.put(key(Gl.PROGRAM, name), stack));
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
        bound.addDrawnTo(attachments);
        return targets.of(attachments);
    }

    /** Returns the handle of what draws and dispatches run. A program in use outranks a program pipeline. */
    private long pipeline() {
        return (int) program != 0 ? program : programPipeline;
    }

    private void bind(int name) {
        if (name != framebuffer) {
            framebuffer = name;
            bound = framebuffer(name);
            bound.bind(naming.serial, latestStack);
        }
    }

    /** The lower half of {@code object} is its name, and the upper half the face of a cube map. */
    private boolean attach(int toFramebuffer, int attachment, long object, long image) {
        boolean detaches = (int) object == 0;
        long key = key(image == GlCallTable.RENDERBUFFER_IMAGE ? Gl.RENDERBUFFER : Gl.TEXTURE, object);
        long face = (long) upper(object) << Short.SIZE;
        return framebuffer(toFramebuffer).attach(attachment, detaches ? 0 : key, detaches ? 0 : image + face)
                && toFramebuffer == framebuffer;
    }

    /** A negative length stands for a text that ends in a zero, and so does zero in EXT_debug_label. */
    private void label(int identifier, int name, long length, long text) {
        boolean isExt = identifier == Gl.PROGRAM_OBJECT_EXT;
        int type = isExt ? Gl.PROGRAM : identifier;
        if (typeOf(type) == ObjectType.PIPELINE
                || type == Gl.FRAMEBUFFER
                || type == Gl.TEXTURE
                || type == Gl.RENDERBUFFER) {
            objects.named(typeOf(type), key(type, name), text, isExt && length == 0 ? -1 : length);
        }
    }

    private void deleted(int type, int name) {
        if (name == 0) {
            return;
        }
        objects.destroyed(typeOf(type), key(type, name));
        forgetCreator(linkedBy.remove(key(type, name)));
        if (type == Gl.FRAMEBUFFER) {
            bind(name == framebuffer ? 0 : framebuffer);
            framebuffers.remove(name);
        }
    }

    private void forgetCreator(@Nullable JavaStack stack) {
        if (stack != null) {
            creators.count(stack, -1);
        }
    }

    private void push(long length, long text) {
        synchronized (naming) {
            pushed = naming.labels.at(driver, text, length);
            groups.beginFrame(naming.serial);
            groups.push(pushed, ThreadRules.name());
            depth++;
        }
    }

    private void pop() {
        if (depth > 0) {
            synchronized (naming) {
                groups.beginFrame(naming.serial);
                groups.pop();
                depth--;
            }
        }
    }

    private int nameOf(long nameOrBound) {
        return nameOrBound == GlCallTable.BOUND ? framebuffer : (int) nameOrBound;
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
        return type == Gl.PROGRAM || type == Gl.PROGRAM_PIPELINE ? ObjectType.PIPELINE : ObjectType.IMAGE_VIEW;
    }

    /** Each type of object counts its names from 1, so the type is part of the handle. */
    private static long key(int type, long name) {
        return (long) type << Integer.SIZE | Integer.toUnsignedLong((int) name);
    }

    private static int upper(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }
}
