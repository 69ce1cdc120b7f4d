package io.gpupass.naming.rules;

import io.gpupass.naming.rules.WovenRule.Stage;
import io.gpupass.options.Rule;
import io.gpupass.support.SafeText;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Builds the message that says why a rule does not work, and what the program has in place of what the rule names. */
final class RuleMessages {
    private static final int MAX_MEMBERS = 30;
    private static final int MAX_CLASSES = 5;

    /** How many letters a class's name may differ by, to be taken for what the user meant. */
    private static final int MAX_TYPOS = 2;

    private RuleMessages() {}

    /** Returns one sentence, which is cheap enough for any thread. */
    static String brief(WovenRule woven) {
        Rule rule = woven.rule;
        String subject = rule.use().name().toLowerCase(Locale.ROOT) + "=" + rule.written()
                + (woven.engine == null ? "" : ", a rule of engine=" + woven.engine + ",");
        return SafeText.oneLine(subject + " " + trouble(woven) + ".", '?');
    }

    /** Adds the names that the user may have meant. It may search all loaded classes, so it is for the agent's threads. */
    static String full(WovenRule woven, Instrumentation instrumentation) {
        return brief(woven) + SafeText.oneLine(alternatives(woven, instrumentation), '?');
    }

    private static String trouble(WovenRule woven) {
        Rule rule = woven.rule;
        RuleValue.Missing missing = woven.value.missing();
        if (woven.failure() != null) {
            return "could not be woven: " + woven.failure();
        }
        if (missing != null) {
            String type = missing.type().getTypeName();
            return missing.failure().isEmpty()
                    ? "gives no text for the class " + type + ", which has no field or getter " + missing.step()
                    : "cannot read " + missing.step() + " in the class " + type + ": " + missing.failure();
        }
        String type = nearest(woven.owners.isEmpty() ? woven.classes : woven.owners, rule.type(), MAX_CLASSES);
        Class<?> thrown = woven.value.thrown();
        String effect = rule.use() == Rule.Use.FRAME ? "has ended no frame so far: " : "has had no effect so far: ";
        return effect
                + switch (woven.stage()) {
                    case NO_CLASS -> "the program has loaded no class " + rule.type();
                    case NO_METHOD ->
                        woven.unfit() != null
                                ? "the method in " + type + " " + woven.unfit()
                                : "there is no method " + rule.method() + " in " + type;
                    case NOT_CALLED -> "the method in " + type + " has not been called";
                    case CALLED, WORKED -> {
                        if (rule.use() == Rule.Use.FRAME) {
                            yield "the method in " + type + " has not returned";
                        }
                        if (woven.namesNothing()) {
                            yield "no timed pass has begun on its thread while the method ran. To name draws inside a pass, use"
                                    + " tag= and draws=on";
                        }
                        yield thrown != null ? "a getter threw " + thrown.getName() : "its value was null or empty";
                    }
                };
    }

    private static String alternatives(WovenRule woven, Instrumentation instrumentation) {
        RuleValue.Missing missing = woven.value.missing();
        if (woven.failure() != null || (missing != null && !missing.failure().isEmpty())) {
            return "";
        }
        if (missing != null) {
            return sentence("It has", nearest(Members.names(missing.type()), missing.step(), MAX_MEMBERS));
        }
        if (woven.stage() == Stage.NO_METHOD && woven.unfit() == null) {
            return " A rule names the class that declares the method."
                    + sentence("Declared there", nearest(woven.methods, woven.rule.method(), MAX_MEMBERS));
        }
        if (woven.stage() == Stage.NO_CLASS) {
            Set<String> similar = similarClasses(woven.simpleName(), instrumentation);
            return sentence("Classes with a similar name", nearest(similar, woven.simpleName(), MAX_CLASSES));
        }
        return "";
    }

    private static String sentence(String start, String list) {
        return list.isEmpty() ? "" : " " + start + ": " + list + ".";
    }

    private static Set<String> similarClasses(String wanted, Instrumentation instrumentation) {
        Set<String> similar = new TreeSet<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            ClassLoader loader = type.getClassLoader();
            if (loader != null
                    && loader != RuleMessages.class.getClassLoader()
                    && !type.isArray()
                    && !type.isHidden()) {
                String name = SourceNames.ofClass(type.getName());
                String simple = lastWord(name);
                if (distance(simple, wanted) <= Math.min(MAX_TYPOS, wanted.length() / 3) || simple.contains(wanted)) {
                    similar.add(name);
                }
            }
        }
        return similar;
    }

    /** Lists the names that are most like the wanted one first, and counts those that do not fit. */
    private static String nearest(Collection<String> names, String wanted, int max) {
        List<String> sorted = new ArrayList<>(names);
        sorted.sort(Comparator.comparingInt(name -> distance(lastWord(name), lastWord(wanted))));
        String listed = String.join(", ", sorted.subList(0, Math.min(max, sorted.size())));
        return sorted.size() > max ? listed + " and " + (sorted.size() - max) + " more" : listed;
    }

    private static String lastWord(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /**
     * Returns how many letters must be added, removed or changed to make one text of the other, whatever their case.
     */
    private static int distance(String one, String other) {
        int[] row = new int[other.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= one.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int changed = diagonal + (one.regionMatches(true, i - 1, other, j - 1, 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(changed, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[other.length()];
    }
}
