package io.gpupass.naming.rules;

import io.gpupass.support.LongMap;
import io.gpupass.support.NameText;
import org.jspecify.annotations.Nullable;

/**
 * Turns the program's values into text. It allocates only for a value that is new, and calls no {@code toString}. The
 * tables of labels and of draws make a text safe when they first see it.
 */
final class Texts {
    /** A full cache starts anew, so a value that keeps changing leaks nothing. */
    private static final int MAX_CACHED = 16_384;

    private static final ClassValue<String> SIMPLE_NAMES = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            return simpleName(type);
        }
    };

    private static final LongMap<String> BY_HASH = new LongMap<>();

    private Texts() {}

    /** Returns an empty text for null and for a blank one. */
    static String of(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        if (value instanceof String text && text.length() <= NameText.MAX_CHARACTERS) {
            return text.isBlank() ? "" : text;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof Number number) {
            return ofNumber(number);
        }
        if (value instanceof Boolean flag) {
            return Boolean.toString(flag);
        }
        if (value instanceof Character letter) {
            return ofPrimitive('C', letter);
        }
        return value instanceof CharSequence text ? ofCharacters(text) : SIMPLE_NAMES.get(value.getClass());
    }

    /** {@code type} is the letter of a descriptor. The bits of a {@code float} are those of a {@code double}. */
    static String ofPrimitive(char type, long bits) {
        long hash = LongMap.mix(type, bits);
        String known = BY_HASH.get(hash);
        if (known != null) {
            return known;
        }
        return remember(
                hash,
                switch (type) {
                    case 'Z' -> Boolean.toString(bits != 0);
                    case 'C' -> Character.toString((char) bits);
                    case 'F' -> Float.toString((float) Double.longBitsToDouble(bits));
                    case 'D' -> Double.toString(Double.longBitsToDouble(bits));
                    default -> Long.toString(bits);
                });
    }

    /** An anonymous class or a lambda has no name that lasts, and goes by what it extends or implements. */
    private static String simpleName(Class<?> type) {
        if (!type.isAnonymousClass() && !type.isHidden()) {
            return type.getSimpleName();
        }
        Class<?>[] interfaces = type.getInterfaces();
        return simpleName(interfaces.length > 0 ? interfaces[0] : type.getSuperclass());
    }

    private static String ofNumber(Number number) {
        double real = number.doubleValue();
        if (number instanceof Float || number instanceof Double || real != (double) number.longValue()) {
            return ofPrimitive(number instanceof Float ? 'F' : 'D', Double.doubleToRawLongBits(real));
        }
        return ofPrimitive('J', number.longValue());
    }

    private static String ofCharacters(CharSequence raw) {
        long hash = LongMap.mix('L', raw);
        String known = BY_HASH.get(hash);
        return known != null
                ? known
                : remember(
                        hash, new StringBuilder().append(raw, 0, raw.length()).toString());
    }

    private static String remember(long hash, String raw) {
        if (BY_HASH.size() >= MAX_CACHED) {
            BY_HASH.clear();
        }
        String text = NameText.oneLine(raw);
        BY_HASH.put(hash, text);
        return text;
    }
}
