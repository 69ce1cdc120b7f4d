package io.gpupass.naming.rules;

import io.gpupass.options.Engine;
import io.gpupass.options.Rule;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.weave.MethodWatcher.Declared;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** One rule, and how far it has come in the running program. */
final class WovenRule {
    static final int ANYWHERE = -1;

    /** The stages in their order. */
    enum Stage {
        NO_CLASS,
        NO_METHOD,
        NOT_CALLED,
        CALLED,

        /** The rule has given a text or, for {@code frame=}, its method has returned. */
        WORKED,

        /** The method of a {@code name=} rule has returned, but so far no pass has begun while it ran. */
        NAMED_NOTHING,
        NAMED_A_PASS
    }

    final Rule rule;
    final RuleValue value;
    final String simpleName;

    /** The engine whose file holds the rule, or null if it is the user's. */
    final @Nullable Engine engine;

    /** The number of the rule inside whose method alone this one applies, or {@link #ANYWHERE}. */
    final int within;

    /** The loaded classes that have the rule's name, and the names of all their methods. */
    final Set<String> classes = new ConcurrentSkipListSet<>();

    final Set<String> methods = new ConcurrentSkipListSet<>();

    /** Those of the classes that have a method with the rule's name. */
    final Set<String> owners = new ConcurrentSkipListSet<>();

    volatile Stage stage = Stage.NO_CLASS;

    /** Why a method of the right name does not fit the rule, as the rest of a sentence about that method. */
    volatile @Nullable String unfit;

    /** Why the weaving failed. */
    volatile @Nullable String failure;

    WovenRule(Rule rule, @Nullable Engine engine, int within, Instrumentation instrumentation) {
        this.rule = rule;
        this.engine = engine;
        this.within = within;
        value = new RuleValue(rule, instrumentation);
        simpleName = rule.type().substring(rule.type().lastIndexOf('.') + 1);
    }

    boolean isClass(String internalName) {
        return internalName.contains(simpleName) && SourceNames.isClass(rule.type(), internalName);
    }

    boolean isMethod(String name, int access) {
        return name.equals(rule.method()) || SourceNames.ofMethod(name, access).equals(rule.method());
    }

    boolean isRunBy(JavaFrame frame) {
        return classes.contains(frame.className()) && isMethod(frame.method(), Modifier.PUBLIC);
    }

    /** Offers a class of the program, and returns true if the rule names it. */
    boolean takeClass(String internalName) {
        boolean named = isClass(internalName);
        if (named) {
            classes.add(internalName.replace('/', '.'));
            reach(Stage.NO_METHOD);
        }
        return named;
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

    boolean hasWorked() {
        return stage.compareTo(Stage.WORKED) >= 0;
    }

    /** Writes only when the stage is new, so that threads which share a rule do not fight over the cache line. */
    void reach(Stage reached) {
        if (stage.compareTo(reached) < 0) {
            synchronized (this) {
                stage = stage.compareTo(reached) < 0 ? reached : stage;
            }
        }
    }
}
