package io.gpupass.naming.rules;

import io.gpupass.options.Rule;
import io.gpupass.support.NameText;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Reads one rule's text from the program's objects, on the thread that called the method. */
final class RuleValue {
    /** A field or getter that a rule names and the object's class lacks. {@code failure} is empty unless looking it up threw. */
    record Missing(Class<?> type, String step, String failure) {}

    private final @Nullable String constant;
    private final ValueStep[] steps;
    private final Texts texts;
    private volatile @Nullable Missing missing;
    private volatile @Nullable Class<?> thrown;

    RuleValue(Rule rule, Texts texts, Instrumentation instrumentation) {
        this.texts = texts;
        constant = rule.start() == Rule.NO_VALUE ? NameText.oneLine(rule.place()) : null;
        steps = new ValueStep[rule.steps().size()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = new ValueStep(rule.steps().get(i), instrumentation);
        }
    }

    /** Returns an empty text if a step is null, is missing or throws. */
    String read(char type, @Nullable Object start, long bits) {
        if (constant != null) {
            return constant;
        }
        if (type != 'L') {
            if (steps.length > 0 && missing == null) {
                String descriptor = "()".concat(String.valueOf(type));
                miss(MethodType.fromMethodDescriptorString(descriptor, null).returnType(), steps[0], "");
            }
            return steps.length == 0 ? texts.ofPrimitive(type, bits) : "";
        }
        try {
            return follow(start);
        } catch (Throwable fromTheProgram) {
            thrown = fromTheProgram.getClass();
            if (fromTheProgram instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            return "";
        }
    }

    /** Returns the first step that was ever missing. */
    @Nullable
    Missing missing() {
        return missing;
    }

    /** Returns the class of what a getter threw last. */
    @Nullable
    Class<?> thrown() {
        return thrown;
    }

    private String follow(@Nullable Object start) throws Throwable {
        Object value = start;
        for (int i = 0; i < steps.length && value != null; i++) {
            ValueStep.Getter getter = steps[i].get(value.getClass());
            MethodHandle object = getter.object();
            MethodHandle primitive = getter.primitive();
            if (object == null) {
                return miss(value.getClass(), steps[i], getter.failure());
            }
            if (primitive != null && i == steps.length - 1) {
                long bits = getter.type() == 'F' || getter.type() == 'D'
                        ? Double.doubleToRawLongBits((double) primitive.invokeExact(value))
                        : (long) primitive.invokeExact(value);
                return texts.ofPrimitive(getter.type(), bits);
            }
            value = (Object) object.invokeExact(value);
        }
        return texts.of(value);
    }

    private String miss(Class<?> type, ValueStep step, String failure) {
        if (missing == null) {
            missing = new Missing(type, step.name, failure);
        }
        return "";
    }
}
