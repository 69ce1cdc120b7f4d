package io.gpupass.naming.rules;

import io.gpupass.options.Rule;
import io.gpupass.support.NameText;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one rule's text from the program's objects, on the thread that called the method. */
final class RuleValue {
    /** A field or getter that a rule names and the object's class lacks. {@code failure} is empty unless looking it up threw. */
    record Missing(Class<?> type, String step, String failure) {}

    private static final String PRIMITIVE_LETTERS = "ZBCSIJFD";
    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class);

    /** The first step that was ever missing. */
    volatile @Nullable Missing missing;

    /** The class of what a getter threw last. */
    volatile @Nullable Class<?> thrown;

    private final @Nullable String constant;
    private final ValueStep[] steps;

    RuleValue(Rule rule, Instrumentation instrumentation) {
        constant = rule.start() == Rule.NO_VALUE ? NameText.oneLine(rule.place()) : null;
        steps = new ValueStep[rule.steps().size()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = new ValueStep(rule.steps().get(i), instrumentation);
        }
    }

    /** Takes the value as a probe gives it. Returns an empty text if a step is null, is missing or throws. */
    String read(char type, @Nullable Object value, long bits) {
        try {
            return constant != null ? constant : follow(0, type, value, bits);
        } catch (Throwable fromTheProgram) {
            thrown = fromTheProgram.getClass();
            if (fromTheProgram instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            return "";
        }
    }

    private String follow(int at, char type, @Nullable Object value, long bits) throws Throwable {
        if (at == steps.length || (type == 'L' && value == null)) {
            return type == 'L' ? Texts.of(value) : Texts.ofPrimitive(type, bits);
        }
        Class<?> owner = value != null ? value.getClass() : PRIMITIVES.get(PRIMITIVE_LETTERS.indexOf(type));
        ValueStep.Getter getter = steps[at].get(owner);
        MethodHandle handle = getter.handle();
        if (handle == null) {
            if (missing == null) {
                missing = new Missing(owner, steps[at].name, getter.failure());
            }
            return "";
        }
        return getter.type() == 'L'
                ? follow(at + 1, 'L', (Object) handle.invokeExact(value), 0)
                : follow(at + 1, getter.type(), null, (long) handle.invokeExact(value));
    }
}
