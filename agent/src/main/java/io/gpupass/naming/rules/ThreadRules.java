package io.gpupass.naming.rules;

import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the rules say of the calling thread. The static methods are for the Vulkan and OpenGL code. But for a stack walk they never allocate, and in a program without rules they only read one field.
 */
public final class ThreadRules {
    /** The command buffer or context into which a thread draws. */
    public interface Sampling {
        /** Returns false if its next draw is sure to need no stack. */
        boolean maySampleNextDraw();
    }

    private static final ThreadLocal<@Nullable ThreadRules> OF_THREAD = new ThreadLocal<>();

    /** Whether any rule has run. It need not be volatile: a thread that has a state of its own has set this itself. */
    private static boolean used;

    /** The woven methods that are running, outermost first, and the name inside each. */
    private int[] methods = new int[8];

    private RuleName[] names = new RuleName[8];
    private int depth;

    /** How many of the running methods, counted from the outermost, have had their name asked for. */
    private int askedDepth;

    private @Nullable String tag;
    private boolean tagTaken;

    final Batch batch = new Batch();

    /** True if the latest draw was that of the batch. */
    private boolean drewBatch;

    /** Where the latest draw of the open pass went, or null if that is unknown. */
    private @Nullable Sampling sampling;

    /** True while an OpenGL render pass is open, so that a batch cannot begin one and needs no walk. */
    private boolean inRenderPass;

    /** The stack that opened the batch which may begin the next pass, or null if there is none. */
    private @Nullable JavaStack opener;

    /** True while a rule runs one of the program's getters. Woven methods that the getter calls are then ignored. */
    boolean reading;

    /** True once one of the rules of the method that is being entered has given a text. */
    boolean hasText;

    private ThreadRules() {}

    /** Returns the name for a pass that begins now. Ask at the begin: by a pass's end, its method may have returned. */
    public static RuleName name() {
        ThreadRules rules = existing();
        if (rules == null) {
            return RuleName.NONE;
        }
        rules.askedDepth = rules.depth;
        return rules.innermost();
    }

    /** Returns the tag for a draw or dispatch that is made now. It is never blank. */
    public static @Nullable String tag(@Nullable Sampling into) {
        ThreadRules rules = existing();
        if (rules == null) {
            return null;
        }
        if (rules.sampling != into) {
            rules.sampling = into;
        }
        rules.tagTaken = true;
        rules.drewBatch = !rules.batch.isEmpty();
        return rules.drewBatch ? rules.batch.drawn() : rules.tag;
    }

    /** Does the same for a draw that is not timed. */
    public static @Nullable String tag() {
        return tag(null);
    }

    /** Returns the batch that the draw whose tag was asked for last has drawn, if any. */
    public static @Nullable Batch drawnBatch() {
        ThreadRules rules = existing();
        return rules != null && rules.drewBatch ? rules.batch : null;
    }

    /** The host has ended a pass, and the tag ends with it. */
    public static void endTag() {
        ThreadRules rules = existing();
        if (rules != null) {
            rules.tag = null;
            rules.sampling = null;
        }
    }

    /**
     * Ends the tag where a pass's end is seen only when the next pass begins, as in OpenGL. A tag that no draw has used yet was set for that next pass, and stays.
     */
    public static void endTagIfTaken() {
        ThreadRules rules = existing();
        if (rules != null && rules.tagTaken) {
            endTag();
        }
    }

    /**
     * Returns the stack of a pass that begins now, and walks if no batch has done so. A batch first draws inside the call
     * that changes its texture, and that caller says nothing about the pass.
     */
    public static JavaStack passStack() {
        ThreadRules rules = existing();
        JavaStack opener = rules != null && rules.inRenderPass ? rules.opener : null;
        if (rules == null || opener == null) {
            return Stacks.walk();
        }
        rules.opener = null;
        return opener;
    }

    /** Says whether an OpenGL render pass is open or about to be. */
    public static void setInRenderPass(boolean open) {
        ThreadRules rules = existing();
        if (rules != null) {
            rules.inRenderPass = open;
        }
    }

    /** The batch has been closed, or other code has chosen another target, so it names no later pass. */
    public static void forgetOpener() {
        ThreadRules rules = existing();
        if (rules != null) {
            rules.opener = null;
        }
    }

    private static @Nullable ThreadRules existing() {
        return used ? OF_THREAD.get() : null;
    }

    static ThreadRules current() {
        ThreadRules rules = OF_THREAD.get();
        if (rules == null) {
            rules = new ThreadRules();
            OF_THREAD.set(rules);
            used = true;
        }
        return rules;
    }

    void batchOpened() {
        opener = inRenderPass ? null : Stacks.walk();
    }

    /** A {@code batch=} method has returned. */
    void queued(WovenRule rule) {
        batch.left(rule, tag, sampling);
    }

    String read(RuleValue rule, char type, @Nullable Object value, long bits) {
        reading = true;
        try {
            return rule.read(type, value, bits);
        } finally {
            reading = false;
        }
    }

    void setTag(@Nullable String text) {
        tag = text;
        tagTaken = false;
    }

    void enter(int method) {
        if (depth == methods.length) {
            names = Arrays.copyOf(names, 2 * depth);
            methods = Arrays.copyOf(methods, 2 * depth);
        }
        names[depth] = innermost();
        methods[depth++] = method;
    }

    /** Gives the method that was entered last its text. */
    void nameInnermost(String text) {
        names[depth - 1] = names[depth - 1].child(text);
    }

    /**
     * Leaves the method, and any inner one whose exit was lost in a stack overflow. Returns true if a pass asked for its name while the method ran.
     */
    boolean exit(int method) {
        for (int at = depth - 1; at >= 0; at--) {
            if (methods[at] == method) {
                boolean asked = askedDepth > at;
                depth = at;
                askedDepth = Math.min(askedDepth, at);
                return asked;
            }
        }
        return false;
    }

    boolean isIn(int method) {
        for (int at = 0; at < depth; at++) {
            if (methods[at] == method) {
                return true;
            }
        }
        return false;
    }

    private RuleName innermost() {
        return depth == 0 ? RuleName.NONE : names[depth - 1];
    }
}
