package io.gpupass.naming.rules;

import io.gpupass.options.Rule;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.weave.MethodWatcher.Declared;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** One rule, and how far it has come in the running program. */
final class WovenRule {
    /** The stages in their order. A frame rule has worked once its method has returned. */
    enum Stage {
        NO_CLASS,
        NO_METHOD,
        NOT_CALLED,
        CALLED,
        WORKED
    }

    final Rule rule;
    final RuleValue value;

    /** The engine whose file holds the rule, or null if it is the user's. */
    final @Nullable String engine;

    /** The loaded classes that have the rule's name, and the names of all their methods. */
    final Set<String> classes = new ConcurrentSkipListSet<>();

    final Set<String> methods = new ConcurrentSkipListSet<>();

    /** Those of the classes that have a method with the rule's name. */
    final Set<String> owners = new ConcurrentSkipListSet<>();

    /** The number of the rule inside whose method alone this one applies, or -1. It is set before the rule is used. */
    int within = -1;

    private final String simpleName;
    private volatile Stage stage = Stage.NO_CLASS;
    private volatile boolean ranWithPass;
    private volatile boolean ranWithoutPass;
    private volatile @Nullable String unfit;
    private volatile @Nullable String failure;

    WovenRule(Rule rule, @Nullable String engine, RuleValue value) {
        this.rule = rule;
        this.engine = engine;
        this.value = value;
        simpleName = rule.type().substring(rule.type().lastIndexOf('.') + 1);
    }

    String simpleName() {
        return simpleName;
    }

    boolean isClass(String internalName) {
        return internalName.contains(simpleName) && SourceNames.isClass(rule.type(), internalName);
    }

    void classFound(String internalName) {
        classes.add(internalName.replace('/', '.'));
        reach(Stage.NO_METHOD);
    }

    boolean isMethod(String name, int access) {
        return name.equals(rule.method()) || SourceNames.ofMethod(name, access).equals(rule.method());
    }

    boolean isRunBy(JavaFrame frame) {
        return classes.contains(frame.className()) && isMethod(frame.method(), Modifier.PUBLIC);
    }

    /** Offers a method of one of the rule's classes, and returns true if it is to be woven. */
    boolean take(Declared method) {
        String inSource = SourceNames.ofMethod(method.name(), method.access());
        if (!inSource.contains("$lambda")) {
            methods.add(inSource);
        }
        if (!isMethod(method.name(), method.access())) {
            return false;
        }
        owners.add(method.className().replace('/', '.'));
        if (Modifier.isAbstract(method.access())) {
            unfit = "is abstract, so name a class that implements it";
        } else if (rule.start() == Rule.THIS && Modifier.isStatic(method.access())) {
            unfit = "is static, so it has no this";
        } else if (method.suspends() && rule.use() == Rule.Use.FRAME) {
            unfit = "is a suspend function, which returns each time that it suspends, so name a plain function";
        } else if (method.suspends() && rule.start() >= 0) {
            unfit =
                    "is a suspend function, which resumes without its arguments, so start at this or name a plain function";
        } else if (rule.start() >= method.parameters()) {
            unfit = method.parameters() == 0
                    ? "has no arguments"
                    : "has no argument after arg" + (method.parameters() - 1);
        } else {
            reach(Stage.NOT_CALLED);
            return true;
        }
        return false;
    }

    Stage stage() {
        return stage;
    }

    /** Writes only when the stage is new, so that threads which share a rule do not fight over the cache line. */
    void reach(Stage reached) {
        if (stage.compareTo(reached) < 0) {
            advance(reached);
        }
    }

    private synchronized void advance(Stage reached) {
        stage = stage.compareTo(reached) < 0 ? reached : stage;
    }

    /** A call of the method has ended. Like {@link #reach}, this writes only what is new. */
    void returned(boolean passBegan) {
        if (passBegan && !ranWithPass) {
            ranWithPass = true;
        } else if (!passBegan && !ranWithoutPass) {
            ranWithoutPass = true;
        }
    }

    /** Returns true for a {@code name=} rule that gives a text, but whose calls have all ended without a pass. */
    boolean namesNothing() {
        return rule.use() == Rule.Use.NAME && stage == Stage.WORKED && ranWithoutPass && !ranWithPass;
    }

    /** Returns why a method of the right name does not fit the rule, as the rest of a sentence about that method. */
    @Nullable
    String unfit() {
        return unfit;
    }

    /** Returns why the weaving failed. */
    @Nullable
    String failure() {
        return failure;
    }

    void fail(String why) {
        failure = why;
    }
}
