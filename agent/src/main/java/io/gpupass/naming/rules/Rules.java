package io.gpupass.naming.rules;

import io.gpupass.naming.rules.WovenRule.Stage;
import io.gpupass.options.Engine;
import io.gpupass.options.Rule;
import io.gpupass.stacks.Stacks;
import io.gpupass.weave.MethodWatcher;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * All the rules of this JVM: which methods they want woven, and what a call of one does. The number of a probe is the
 * index of its rule.
 */
public final class Rules implements MethodWatcher {
    /** Hears, on the program's thread, of each outermost call of the method that {@code frame=} names. */
    public interface FrameMethod {
        void entered();

        /** It has returned or thrown. */
        void left();
    }

    /** It only grows, so the number of a probe stays valid. */
    private final List<WovenRule> rules = new CopyOnWriteArrayList<>();

    private final Texts texts = new Texts();
    private final Instrumentation instrumentation;
    private final FrameMethod frameMethod;
    private volatile boolean hasEngine;

    /** Starts with the user's rules, which therefore come before an engine's. */
    public Rules(List<Rule> own, Instrumentation instrumentation, FrameMethod frameMethod) {
        this.instrumentation = instrumentation;
        this.frameMethod = frameMethod;
        for (Rule rule : own) {
            rules.add(new WovenRule(rule, null, new RuleValue(rule, texts, instrumentation)));
        }
    }

    /**
     * Applies the engine's file of rules, before the first of its classes is woven.
     *
     * @param draws whether draws are sampled. If not, only names apply, since the other rules run at every draw.
     */
    public void add(Engine engine, boolean draws) {
        EngineRules shipped = EngineRules.read(engine.word);
        Stacks.addEngine(shipped.skip());
        int within = -1;
        for (Rule rule : shipped.rules()) {
            if (draws || rule.use() == Rule.Use.NAME) {
                WovenRule woven = new WovenRule(rule, engine.word, new RuleValue(rule, texts, instrumentation));
                woven.within = within;
                rules.add(woven);
                within = rule.use() == Rule.Use.WITHIN ? rules.size() - 1 : -1;
            }
        }
        hasEngine = true;
    }

    boolean hasEngine() {
        return hasEngine;
    }

    List<WovenRule> all() {
        return rules;
    }

    /** Returns true if a rule names this class, which is given as {@code a/B$C}. */
    public boolean wantsClass(String internalName) {
        boolean wanted = false;
        for (WovenRule rule : rules) {
            if (rule.isClass(internalName)) {
                rule.classFound(internalName);
                wanted = true;
            }
        }
        return wanted;
    }

    /** The probes of one use follow each other, in the order of their rules. */
    @Override
    public List<Probe> probes(Declared method) {
        List<Probe> probes = new ArrayList<>();
        for (Rule.Use use : Rule.Use.values()) {
            boolean first = true;
            for (int number = 0; number < rules.size(); number++) {
                WovenRule woven = rules.get(number);
                if (woven.rule.use() == use && woven.isClass(method.className()) && woven.take(method)) {
                    probes.add(new Probe(number, valueOf(woven.rule), first, first && use != Rule.Use.TAG));
                    first = false;
                }
            }
        }
        return probes;
    }

    private static int valueOf(Rule rule) {
        return switch (rule.start()) {
            case Rule.NO_VALUE -> Probe.NOTHING;
            case Rule.THIS -> Probe.THIS;
            default -> rule.start();
        };
    }

    @Override
    public void cannotWeave(String internalName, @Nullable String method, String why) {
        for (WovenRule rule : rules) {
            if (rule.isClass(internalName) && (method == null || rule.isMethod(method, Modifier.PUBLIC))) {
                rule.fail(why);
            }
        }
    }

    /** Of several rules of one use on one method, the first that has a text gives it. */
    @Override
    public void entered(int probe, boolean first, char type, @Nullable Object value, long bits) {
        ThreadRules thread = ThreadRules.current();
        if (thread.reading) {
            return;
        }
        WovenRule woven = rules.get(probe);
        Rule.Use use = woven.rule.use();
        if (use == Rule.Use.BATCH) {
            woven.reach(Stage.WORKED);
            thread.batch.entered(first);
            return;
        }
        if (woven.within >= 0 && !thread.isIn(woven.within)) {
            return;
        }
        if (use == Rule.Use.FRAME && !thread.isIn(probe)) {
            frameMethod.entered();
        }
        if (first) {
            thread.hasText = false;
            if (use == Rule.Use.TAG) {
                thread.setTag(null);
            } else {
                thread.enter(probe);
            }
        }
        if (thread.hasText) {
            // An earlier rule has given the text, so this one must not be reported as having no effect.
            woven.reach(Stage.WORKED);
            return;
        }
        String text =
                use == Rule.Use.FRAME || use == Rule.Use.WITHIN ? "" : read(thread, woven.value, type, value, bits);
        thread.hasText = !text.isEmpty();
        woven.reach(thread.hasText ? Stage.WORKED : Stage.CALLED);
        if (thread.hasText && use == Rule.Use.TAG) {
            thread.setTag(text);
        } else if (thread.hasText) {
            thread.nameInnermost(text);
        }
    }

    private static String read(ThreadRules thread, RuleValue rule, char type, @Nullable Object value, long bits) {
        thread.reading = true;
        try {
            return rule.read(type, value, bits);
        } finally {
            thread.reading = false;
        }
    }

    /** Only the outermost call ends a frame, since one overload often calls another. */
    @Override
    public void left(int probe) {
        ThreadRules thread = ThreadRules.current();
        if (thread.reading) {
            return;
        }
        WovenRule woven = rules.get(probe);
        if (woven.rule.use() == Rule.Use.BATCH) {
            thread.batch.left(woven, thread);
            return;
        }
        if (woven.rule.use() == Rule.Use.WITHIN) {
            thread.setTag(null);
        }
        woven.returned(thread.exit(probe));
        if (woven.rule.use() == Rule.Use.FRAME && !thread.isIn(probe)) {
            woven.reach(Stage.WORKED);
            frameMethod.left();
        }
    }
}
