package io.gpupass.options;

import io.gpupass.options.Settings.Setting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to have woven into the program's own methods.
 *
 * @param own the rules of {@code name=}, {@code tag=} and {@code frame=}, in the order in which they were written
 * @param engine one of {@link #ENGINES}, {@link #NO_ENGINE}, or null if the option is not set
 */
public record RuleOptions(List<Rule> own, @Nullable String engine) {
    public static final List<String> ENGINES = List.of("kool", "jme", "libgdx");
    public static final String NO_ENGINE = "none";

    public boolean hasAny() {
        return !own.isEmpty() || chosenEngine() != null;
    }

    /** Returns the engine whose rules are wanted, or null if there is none. */
    public @Nullable String chosenEngine() {
        return NO_ENGINE.equals(engine) ? null : engine;
    }

    static RuleOptions read(Settings settings, FrameEnd frameEnd, boolean draws) {
        List<Rule> own = new ArrayList<>();
        add(own, Rule.Use.NAME, settings.get("name"));
        Setting tag = settings.get("tag");
        if (draws) {
            add(own, Rule.Use.TAG, tag);
        } else if (tag != null && !tag.word().equals("none")) {
            tag.rejectWithout("draws=on");
        }
        Setting frame = settings.get("frame");
        if (frame != null && frameEnd == FrameEnd.METHOD) {
            own.add(Rule.parse(Rule.Use.FRAME, frame.value));
        }
        return new RuleOptions(List.copyOf(own), engine(settings.get("engine")));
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

    private static @Nullable String engine(@Nullable Setting setting) {
        if (setting == null) {
            return null;
        }
        String engine = switch (setting.word()) {
            case "jme3", "jmonkey", "jmonkeyengine" -> "jme";
            case "gdx" -> "libgdx";
            case "off" -> NO_ENGINE;
            default -> setting.word();
        };
        if (ENGINES.contains(engine) || engine.equals(NO_ENGINE)) {
            return engine;
        }
        setting.reject(String.join(", ", ENGINES) + " or " + NO_ENGINE, NO_ENGINE);
        return null;
    }
}
