package io.gpupass.naming.rules;

import io.gpupass.options.Rule;
import io.gpupass.support.SafeText;
import java.lang.instrument.Instrumentation;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jline.utils.Levenshtein;
import org.jspecify.annotations.Nullable;

/**
 * Says why a rule does not work.
 *
 * @param loaded if it is given, the message also lists what the user may have meant. That may search all loaded
 *     classes, so it is for the agent's own threads.
 */
record RuleMessage(WovenRule woven, @Nullable Instrumentation loaded) {
    private static final int MAX_MEMBERS = 30;
    private static final int MAX_CLASSES = 5;

    /** How many letters a class's name may differ by, to be taken for what the user meant. */
    private static final int MAX_TYPOS = 2;

    String text() {
        String subject = woven.rule.use().name().toLowerCase(Locale.ROOT) + "=" + woven.rule.written()
                + (woven.engine == null ? "" : ", a rule of engine=" + woven.engine.word + ",");
        return SafeText.oneLine(subject + " " + trouble() + ".", '?');
    }

    private String trouble() {
        RuleValue.Missing missing = woven.value.missing;
        if (woven.failure != null) {
            return "could not be woven: " + woven.failure;
        }
        if (missing == null) {
            boolean endsFrames = woven.rule.use() == Rule.Use.FRAME;
            return (endsFrames ? "has ended no frame so far: " : "has had no effect so far: ") + stage(endsFrames);
        }
        String type = missing.type().getTypeName();
        if (!missing.failure().isEmpty()) {
            return "cannot read " + missing.step() + " in the class " + type + ": " + missing.failure();
        }
        return "gives no text for the class " + type + ", which has no field or getter " + missing.step()
                + offer("It has", ValueStep.namesIn(missing.type()), missing.step(), MAX_MEMBERS);
    }

    private String stage(boolean endsFrames) {
        Rule rule = woven.rule;
        String type = nearest(woven.owners.isEmpty() ? woven.classes : woven.owners, rule.type(), MAX_CLASSES);
        Class<?> thrown = woven.value.thrown;
        return switch (woven.stage) {
            case NO_CLASS ->
                "the program has loaded no class " + rule.type()
                        + offer("Classes with a similar name", similarClasses(), rule.type(), MAX_CLASSES);
            case NO_METHOD ->
                woven.unfit != null
                        ? "the method in " + type + " " + woven.unfit
                        : "there is no method " + rule.method() + " in " + type
                                + offer(
                                        "A rule names the class that declares the method. Declared there",
                                        woven.methods,
                                        rule.method(),
                                        MAX_MEMBERS);
            case NOT_CALLED -> "the method in " + type + " has not been called";
            case NAMED_NOTHING ->
                "no timed pass has begun on its thread while the method ran. To name draws inside a pass, use"
                        + " tag= and draws=on";
            default ->
                endsFrames
                        ? "the method in " + type + " has not returned"
                        : thrown != null ? "a getter threw " + thrown.getName() : "its value was null or empty";
        };
    }

    private String offer(String start, Collection<String> names, String wanted, int max) {
        return loaded == null || names.isEmpty() ? "" : ". " + start + ": " + nearest(names, wanted, max);
    }

    private Set<String> similarClasses() {
        Set<String> similar = new TreeSet<>();
        String wanted = woven.simpleName;
        for (Class<?> type : loaded == null ? new Class<?>[0] : loaded.getAllLoadedClasses()) {
            ClassLoader loader = type.getClassLoader();
            if (loader != null && loader != Rules.class.getClassLoader() && !type.isArray() && !type.isHidden()) {
                String name = SourceNames.ofClass(type.getName());
                if (distance(name, wanted) <= Math.min(MAX_TYPOS, wanted.length() / 3)
                        || lastWord(name).contains(wanted)) {
                    similar.add(name);
                }
            }
        }
        return similar;
    }

    /** Lists the names that are most like the wanted one first, and counts those that do not fit. */
    private static String nearest(Collection<String> names, String wanted, int max) {
        String listed = names.stream()
                .sorted(Comparator.comparingInt(name -> distance(name, wanted)))
                .limit(max)
                .collect(Collectors.joining(", "));
        return names.size() > max ? listed + " and " + (names.size() - max) + " more" : listed;
    }

    /** Returns how many letters must be added, removed or changed to make the names' last words equal, in any case. */
    private static int distance(String one, String other) {
        return Levenshtein.distance(
                lastWord(one).toLowerCase(Locale.ROOT), lastWord(other).toLowerCase(Locale.ROOT));
    }

    private static String lastWord(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
