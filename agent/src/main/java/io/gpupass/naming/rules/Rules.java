package io.gpupass.naming.rules;

import io.gpupass.naming.rules.WovenRule.Stage;
import io.gpupass.options.Rule;
import io.gpupass.options.RuleOptions;
import io.gpupass.weave.MethodWatcher;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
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

    private final List<WovenRule> rules = new ArrayList<>();
    private final FrameMethod frameMethod;

    /**
     * Makes the user's rules, and then those of the engine.
     *
     * @param draws whether draws are sampled. If not, an engine's tags, which run at every draw, are left out.
     */
    public Rules(RuleOptions options, boolean draws, Instrumentation instrumentation, FrameMethod frameMethod) {
        this.frameMethod = frameMethod;
        Texts texts = new Texts();
        for (Rule rule : options.own()) {
            rules.add(new WovenRule(rule, null, new RuleValue(rule, texts, instrumentation)));
        }
        String engine = options.chosenEngine();
        if (engine != null) {
            EngineRules shipped = EngineRules.read(engine);
            for (Rule rule : shipped.rules()) {
                if (draws || rule.use() != Rule.Use.TAG) {
                    rules.add(new WovenRule(rule, engine, new RuleValue(rule, texts, instrumentation)));
                }
            }
            for (int i = 0; draws && i < shipped.untags().size(); i++) {
                rules.add(new WovenRule(shipped.untags().get(i), engine, new RuleValue(texts)));
            }
        }
    }

    List<WovenRule> all() {
        return rules;
    }

    @Override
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
        if (use == Rule.Use.FRAME && !thread.isIn(probe)) {
            frameMethod.entered();
        }
        if (first) {
            thread.decided = false;
            if (use == Rule.Use.TAG) {
                thread.setTag(null);
            } else {
                thread.enter(probe);
            }
        }
        if (thread.decided) {
            // An earlier rule has won, which is no fault of this one.
            woven.reach(Stage.WORKED);
            return;
        }
        String text = use == Rule.Use.FRAME ? "" : read(thread, woven.value, type, value, bits);
        thread.decided = !text.isEmpty();
        woven.reach(thread.decided ? Stage.WORKED : Stage.CALLED);
        if (thread.decided && use == Rule.Use.TAG) {
            thread.setTag(text);
        } else if (thread.decided) {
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
        woven.returned(thread.exit(probe));
        if (woven.rule.use() == Rule.Use.FRAME && !thread.isIn(probe)) {
            woven.reach(Stage.WORKED);
            frameMethod.left();
        }
    }
}
