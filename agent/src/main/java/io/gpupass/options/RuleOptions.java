package io.gpupass.options;

import io.gpupass.options.Settings.Setting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to have woven into the program's own methods.
 *
 * @param own the rules of {@code name=}, {@code tag=}, {@code batch=} and {@code frame=}, in the order in which they were written
 * @param engines those whose rules apply if the program uses them: all by default, else one or none
 */
public record RuleOptions(List<Rule> own, List<Engine> engines) {
    /** Returns the engine that the user has asked for by name, if any. */
    public @Nullable Engine namedEngine() {
        return engines.size() == 1 ? engines.get(0) : null;
    }

    static RuleOptions read(Settings settings, FrameEnd frameEnd, boolean draws) {
        List<Rule> own = new ArrayList<>();
        add(own, Rule.Use.NAME, settings.get("name"));
        for (Rule.Use use : List.of(Rule.Use.TAG, Rule.Use.BATCH)) {
            Setting rules = settings.get(use == Rule.Use.TAG ? "tag" : "batch");
            if (draws) {
                add(own, use, rules);
            } else if (rules != null && !rules.word().equals("none")) {
                rules.rejectWithout("draws=on");
            }
        }
        Setting frame = settings.get("frame");
        if (frame != null && frameEnd == FrameEnd.METHOD) {
            own.add(Rule.parse(Rule.Use.FRAME, frame.value));
        }
        return new RuleOptions(List.copyOf(own), engines(settings.get("engine")));
    }

    /** Returns true if the value of {@code frame=} names a method. */
    static boolean isMethod(String value) {
        try {
            return Rule.parse(Rule.Use.FRAME, value).start() == Rule.NO_VALUE;
        } catch (IllegalArgumentException notAMethod) {
            return false;
        }
    }

    private static void add(List<Rule> rules, Rule.Use use, @Nullable Setting setting) {
        if (setting == null || setting.word().equals("none")) {
            return;
        }
        for (String piece : setting.value.split(";", -1)) {
            String written = Settings.bare(piece);
            try {
                if (!written.isEmpty() || setting.value.isEmpty()) {
                    rules.add(Rule.parse(use, written));
                }
            } catch (IllegalArgumentException e) {
                setting.rejectRule(written, String.valueOf(e.getMessage()));
            }
        }
    }

    private static List<Engine> engines(@Nullable Setting setting) {
        if (setting == null) {
            return List.of(Engine.values());
        }
        return switch (setting.word()) {
            case "auto" -> List.of(Engine.values());
            case "kool" -> List.of(Engine.KOOL);
            case "jme", "jme3", "jmonkey", "jmonkeyengine" -> List.of(Engine.JME);
            case "libgdx", "gdx" -> List.of(Engine.LIBGDX);
            case "none", "off" -> List.of();
            default -> {
                setting.reject("auto, kool, jme, libgdx or none", "auto");
                yield List.of(Engine.values());
            }
        };
    }
}
