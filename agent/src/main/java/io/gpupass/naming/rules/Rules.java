package io.gpupass.naming.rules;

import io.gpupass.model.FrameMethod;
import io.gpupass.naming.rules.WovenRule.Stage;
import io.gpupass.options.Engine;
import io.gpupass.options.Options;
import io.gpupass.options.Rule;
import io.gpupass.stacks.Stacks;
import io.gpupass.weave.MethodWatcher;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * All the rules of this JVM: which methods they want woven, and what a call of one does. The number of a probe is the
 * index of its rule.
 */
public final class Rules implements MethodWatcher {
    private static final List<Rule.Use> NAMING = List.of(Rule.Use.NAME, Rule.Use.OPEN, Rule.Use.CLOSE);

    /** It only grows, so the number of a probe stays valid. The user's rules come before an engine's. */
    final List<WovenRule> rules = new CopyOnWriteArrayList<>();

    /** The engines whose rules are added as soon as the program loads one of their classes. */
    final List<Engine> awaited;

    final Options options;
    private final Instrumentation instrumentation;
    private final FrameMethod frameMethod;

    public Rules(Options options, Instrumentation instrumentation, FrameMethod frameMethod) {
        this.options = options;
        this.instrumentation = instrumentation;
        this.frameMethod = frameMethod;
        awaited = new CopyOnWriteArrayList<>(options.engines());
        for (Rule rule : options.rules()) {
            rules.add(new WovenRule(rule, null, WovenRule.ANYWHERE, instrumentation));
        }
    }

    @Override
    public boolean watches(String internalName) {
        for (Engine engine : awaited) {
            if (internalName.startsWith(engine.classPrefix)) {
                add(engine);
            }
        }
        boolean wanted = false;
        for (WovenRule rule : rules) {
            wanted |= rule.takeClass(internalName);
        }
        return wanted;
    }

    /** Without {@code draws=on} only those of an engine's rules apply that name passes, since the others run at every draw. */
    private synchronized void add(Engine engine) {
        if (!awaited.contains(engine)) {
            return;
        }
        Stacks.addEngine(engine.classPrefix.replace('/', '.'));
        int within = WovenRule.ANYWHERE;
        for (Rule rule : shippedFor(engine)) {
            if (options.draws() || NAMING.contains(rule.use())) {
                rules.add(new WovenRule(rule, engine, within, instrumentation));
                within = rule.use() == Rule.Use.WITHIN ? rules.size() - 1 : WovenRule.ANYWHERE;
            }
        }
        awaited.remove(engine);
    }

    /** Reads an engine's file. A line in it is a {@code #} comment, or one of the {@link Rule.Use}s and a rule. */
    static List<Rule> shippedFor(Engine engine) {
        List<Rule> shipped = new ArrayList<>();
        try (InputStream file = Objects.requireNonNull(Rules.class.getResourceAsStream(engine.word + ".rules"))) {
            for (String line : new String(file.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
                String[] sides = line.strip().split("=", 2);
                if (!line.isBlank() && !line.startsWith("#")) {
                    shipped.add(Rule.parse(Rule.Use.valueOf(sides[0].toUpperCase(Locale.ROOT)), sides[1]));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return shipped;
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
                    probes.add(new Probe(number, woven.rule.start(), first, first && use != Rule.Use.TAG));
                    first = false;
                }
            }
        }
        return probes;
    }

    @Override
    public void cannotWeave(String internalName, @Nullable String method, String why) {
        for (WovenRule rule : rules) {
            if (rule.isClass(internalName) && (method == null || rule.isMethod(method, Modifier.PUBLIC))) {
                rule.failure = why;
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
        if (use == Rule.Use.OPEN || use == Rule.Use.CLOSE) {
            woven.reach(Stage.WORKED);
            return;
        }
        if (woven.within != WovenRule.ANYWHERE && !thread.isIn(woven.within)) {
            return;
        }
        if (use == Rule.Use.FRAME && !thread.isIn(probe)) {
            frameMethod.methodEntered();
        }
        if (first) {
            thread.hasText = false;
            if (use == Rule.Use.TAG) {
                thread.setTag(null);
            } else {
                thread.enter(probe);
            }
        }
        if (!thread.hasText && (use == Rule.Use.NAME || use == Rule.Use.TAG)) {
            String text = thread.read(woven.value, type, value, bits);
            thread.hasText = !text.isEmpty();
            if (thread.hasText && use == Rule.Use.TAG) {
                thread.setTag(text);
            } else if (thread.hasText) {
                thread.nameInnermost(text);
            }
        }
        // If an earlier rule has given the text, this one must not be reported as having no effect either.
        woven.reach(thread.hasText ? Stage.WORKED : Stage.CALLED);
    }

    /** Only the outermost call ends a frame, since one overload often calls another. */
    @Override
    public void left(int probe) {
        ThreadRules thread = ThreadRules.current();
        if (thread.reading) {
            return;
        }
        WovenRule woven = rules.get(probe);
        Rule.Use use = woven.rule.use();
        boolean passBegan = thread.exit(probe);
        if (use == Rule.Use.BATCH) {
            thread.queued(woven);
        } else if (use == Rule.Use.OPEN) {
            thread.batchOpened();
        } else if (use == Rule.Use.CLOSE) {
            ThreadRules.forgetOpener();
        } else if (use == Rule.Use.WITHIN) {
            thread.setTag(null);
        } else if (use == Rule.Use.NAME && woven.hasWorked()) {
            woven.reach(passBegan ? Stage.NAMED_A_PASS : Stage.NAMED_NOTHING);
        } else if (use == Rule.Use.FRAME && !thread.isIn(probe)) {
            woven.reach(Stage.WORKED);
            frameMethod.methodReturned();
        }
    }
}
