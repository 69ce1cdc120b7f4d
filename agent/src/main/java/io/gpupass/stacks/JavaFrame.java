package io.gpupass.stacks;

import io.gpupass.support.SafeText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One frame of the host's stack. */
public record JavaFrame(String className, String method, String file, int line) {
    private static final Set<String> GENERATED =
            Set.of("lambda", "anonfun", "adapted", "inlined", "Companion", "DefaultImpls", "suspendImpl");
    private static final List<String> GENERATED_CLASS_MARKS = List.of("$$", "$ByteBuddy$", "/");

    /** A piece of at least this many hexadecimal digits is a hash, as in the name of a serializable lambda. */
    private static final int HASH_CHARS = 6;

    static JavaFrame of(StackTraceElement element) {
        String file = element.getFileName();
        String method = withoutMixinsNumbers(element.getMethodName());
        return new JavaFrame(element.getClassName(), method, file == null ? "" : file, element.getLineNumber());
    }

    /** Returns {@code Class.method} as it stands in the source, without what compilers add for lambdas and Kotlin. */
    public String title() {
        List<String> classes = words(writtenClass());
        String function = writtenMethod();
        String type = classes.isEmpty() ? className : classes.get(0);
        boolean inFunction = false;
        for (String numbered : classes.subList(Math.min(1, classes.size()), classes.size())) {
            // javac calls a local class Outer$1Local.
            String nested = numbered.substring(leadingDigits(numbered, 10));
            if (Character.isUpperCase(nested.charAt(0))) {
                type = nested;
            } else if (!inFunction && file.endsWith(".kt")) {
                // Kotlin makes a lambda in render() the class Outer$render$1.
                function = nested.split("-", 2)[0];
                inFunction = true;
            }
        }
        if (file.endsWith(".kt") && type.endsWith("Kt") && type.length() > 2) {
            type = type.substring(0, type.length() - 2);
        }
        return type
                + "."
                + switch (function) {
                    case "<init>", "_init_" -> "new";
                    // javac 8 knows no name for a lambda within a lambda.
                    case "null" -> "lambda";
                    case "<clinit>" -> "static";
                    default -> function.replace("_delegate", "");
                };
    }

    /** Returns the title, as {@code Class.method:41} if {@code withLine} and the line is known. */
    public String title(boolean withLine) {
        return withLine && line > 0 ? title() + ":" + line : title();
    }

    /** Returns the frame as a stack trace prints it, which IDEs turn into a link. */
    public String location() {
        return new StackTraceElement(className, method, file.isEmpty() ? null : file, line).toString();
    }

    /** Returns a text such as {@code Label.make(Label.java:41)}. */
    public String site() {
        return title() + location().substring(className.length() + 1 + method.length());
    }

    /** Returns the frame as one line of a recording. Unlike {@link #location}, it loses nothing. */
    String recorded() {
        return String.join("\t", safe(className), safe(method), safe(file), Integer.toString(line));
    }

    /** Undoes {@link #recorded}. A recording may come from anyone, so its texts are made safe again. */
    public static JavaFrame ofRecorded(String text) {
        String[] parts = text.split("\t", -1);
        return new JavaFrame(safe(parts[0]), safe(parts[1]), safe(parts[2]), Integer.parseInt(parts[3]));
    }

    private static String safe(String text) {
        return SafeText.oneLine(text, '?');
    }

    /** Returns true for a method that a compiler or a proxy made up to pass a call on. */
    boolean isBridge() {
        return method.startsWith("access$")
                || method.endsWith("$default")
                || className.contains("$sam$")
                || className.contains("$Proxy")
                || className.contains("$$Lambda");
    }

    /** Returns a text that is equal for all frames of one method, its lambdas included. */
    public String methodKey() {
        return className + " " + title();
    }

    /**
     * Removes what depends on the run or on the other mods from the name of a method that a mod has added with Mixin.
     * {@code handler$zbd000$iris$render} becomes {@code iris$render}, and {@code md3f09c1$iris$lambda$render$0$2} becomes
     * {@code iris$lambda$render$0}. Ordinary names reach no regular expression, whose first use would stall a host thread.
     */
    private static String withoutMixinsNumbers(String method) {
        String[] pieces = method.split("\\$", 3);
        if (pieces.length < 3 || pieces[0].equals("lambda")) {
            return method;
        }
        if (pieces[0].startsWith("md") && pieces[0].matches("md\\p{XDigit}{6}")) {
            return method.substring(pieces[0].length() + 1, method.lastIndexOf('$'));
        }
        // The mixin's number is written in letters, and the handler's in hexadecimal digits.
        return pieces[1].matches("[a-pz]{3,4}\\d\\p{XDigit}{2}") ? pieces[2] : method;
    }

    /** Kotlin and Scala add words to a method's name. In Java a second word means that the first is a mod's id. */
    private String writtenMethod() {
        List<String> words = words(method);
        if (words.size() > 1 && !file.endsWith(".kt") && !file.endsWith(".scala")) {
            return String.join("$", new LinkedHashSet<>(words));
        }
        // Kotlin calls a function that takes a value class draw-x3F.
        return words.isEmpty() ? method : words.get(0).split("-", 2)[0];
    }

    /** Leaves out the package, and the suffix of a generated subclass, which differs from run to run. */
    private String writtenClass() {
        String type = className.substring(className.lastIndexOf('.') + 1);
        for (String mark : GENERATED_CLASS_MARKS) {
            int at = type.indexOf(mark);
            type = at > 0 ? type.substring(0, at) : type;
        }
        return type;
    }

    /** Returns the pieces between dollar signs, without the numbers, hashes and words that compilers add. */
    private static List<String> words(String identifier) {
        List<String> words = new ArrayList<>();
        for (String piece : identifier.split("\\$", -1)) {
            boolean mayBeHash = !words.isEmpty() && identifier.startsWith("lambda$") && piece.length() >= HASH_CHARS;
            if (leadingDigits(piece, mayBeHash ? 16 : 10) < piece.length() && !GENERATED.contains(piece)) {
                words.add(piece);
            }
        }
        return words;
    }

    private static int leadingDigits(String piece, int radix) {
        int digits = 0;
        while (digits < piece.length() && Character.digit(piece.charAt(digits), radix) >= 0) {
            digits++;
        }
        return digits;
    }

    // A record's generated equals and hashCode are slow on first use, and would stall the host's first frame.
    @Override
    public boolean equals(Object other) {
        return other instanceof JavaFrame that
                && line == that.line
                && method.equals(that.method)
                && className.equals(that.className);
    }

    @Override
    public int hashCode() {
        return (className.hashCode() * 31 + method.hashCode()) * 31 + line;
    }
}
