package io.gpupass.options;

import io.gpupass.options.Settings.Setting;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns an option's text into its value. An option that is absent or not understood gets its default. */
final class Values {
    private static final int MAX_INTERVAL_FRAMES = 1_000_000_000;
    private static final double MIN_INTERVAL_NS = 10e6;
    private static final double MAX_INTERVAL_NS = 24 * 3600e9;

    private static final List<String> ON = List.of("", "1", "true", "on", "yes");
    private static final List<String> OFF = List.of("0", "false", "off", "no");

    private Values() {}

    static Interval interval(@Nullable Setting setting, int defaultFrames) {
        if (setting == null) {
            return new Interval(defaultFrames, 0);
        }
        Matcher parts = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9})\\s*([a-z]*)")
                .matcher(ungrouped(setting.word()));
        if (parts.matches()) {
            double amount = Double.parseDouble(parts.group(1));
            boolean frames = List.of("", "f", "frame", "frames").contains(parts.group(2));
            if (frames && amount >= 1 && amount <= MAX_INTERVAL_FRAMES && amount == Math.rint(amount)) {
                return new Interval((int) amount, 0);
            }
            double timeNs = amount * unitNs(parts.group(2));
            if (timeNs >= MIN_INTERVAL_NS && timeNs <= MAX_INTERVAL_NS) {
                return new Interval(0, Math.round(timeNs));
            }
        }
        setting.reject(
                "a number of frames from 1 to " + MAX_INTERVAL_FRAMES
                        + ", or a time from 10ms to 24h such as 2s or 500ms",
                defaultFrames + " frames");
        return new Interval(defaultFrames, 0);
    }

    private static double unitNs(String unit) {
        return switch (unit) {
            case "ms" -> 1e6;
            case "s", "sec", "secs", "second", "seconds" -> 1e9;
            case "m", "min", "mins", "minute", "minutes" -> 60e9;
            case "h", "hour", "hours" -> 3600e9;
            default -> 0;
        };
    }

    /** Accepts a multiple of {@code step}, from {@code step} to {@code max}. */
    static int count(@Nullable Setting setting, int step, int max, int fallback) {
        if (setting == null) {
            return fallback;
        }
        String digits = ungrouped(setting.value);
        int count = digits.matches("\\+?\\d{1,9}") ? Integer.parseInt(digits) : 0;
        if (count >= step && count <= max && count % step == 0) {
            return count;
        }
        setting.reject(
                (step == 2 ? "an even" : "a whole") + " number from " + step + " to " + max,
                Integer.toString(fallback));
        return fallback;
    }

    /**
     * Removes the separator from {@code 1,000} and {@code 1_000}. In {@code 1,500s} it may be a decimal comma, and
     * stays.
     */
    private static String ungrouped(String text) {
        return text.matches("[1-9]\\d{0,2}([,_]\\d{3})+\\s*(f|frames?)?") ? text.replaceAll("[,_]", "") : text;
    }

    /** A method is added to the rules. */
    static FrameEnd frameEnd(@Nullable Setting setting, List<Rule> rules) {
        return switch (setting == null ? "auto" : setting.word()) {
            case "auto" -> FrameEnd.AUTO;
            case "present" -> FrameEnd.PRESENT;
            case "submit" -> FrameEnd.SUBMIT;
            default -> frameMethod(Objects.requireNonNull(setting), rules);
        };
    }

    private static FrameEnd frameMethod(Setting setting, List<Rule> rules) {
        try {
            rules.add(Rule.parse(Rule.Use.FRAME, setting.value));
            return FrameEnd.METHOD;
        } catch (IllegalArgumentException notAMethod) {
            setting.reject("auto, present or submit, or a method as Class.method", "auto");
            return FrameEnd.AUTO;
        }
    }

    /** Rules that need {@code draws=on} do not {@code apply} without it. */
    static void addRules(@Nullable Setting setting, Rule.Use use, boolean apply, List<Rule> rules) {
        if (setting == null || setting.word().equals("none")) {
            return;
        }
        if (!apply) {
            setting.rejectWithout("draws=on");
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

    static List<Engine> engines(@Nullable Setting setting) {
        return switch (setting == null ? "auto" : setting.word()) {
            case "auto" -> List.of(Engine.values());
            case "kool" -> List.of(Engine.KOOL);
            case "jme", "jme3", "jmonkey", "jmonkeyengine" -> List.of(Engine.JME);
            case "libgdx", "gdx" -> List.of(Engine.LIBGDX);
            case "none", "off" -> List.of();
            default -> {
                Objects.requireNonNull(setting).reject("auto, kool, jme, libgdx or none", "auto");
                yield List.of(Engine.values());
            }
        };
    }

    /** A bare key, as in {@code =stats,detail}, is on. */
    static boolean flag(@Nullable Setting setting) {
        if (setting == null || OFF.contains(setting.word())) {
            return false;
        }
        if (ON.contains(setting.word())) {
            return true;
        }
        setting.reject("on or off", "off");
        return false;
    }

    /** A word of the switch is no path. A file of such a name is written as {@code ./off}. */
    static @Nullable Path path(@Nullable Setting setting) {
        if (setting == null || OFF.contains(setting.word()) || setting.word().equals("none")) {
            return null;
        }
        String text = setting.value;
        if (ON.contains(setting.word()) || Options.namesFolder(text)) {
            setting.reject("the path of a file", "none");
            return null;
        }
        if (setting.runsIntoNextOption()) {
            setting.reject("a comma between options", "none");
            return null;
        }
        try {
            // No shell expands a tilde in the middle of -javaagent's argument.
            boolean home = text.startsWith("~/") || text.startsWith("~\\");
            return home ? Path.of(System.getProperty("user.home"), text.substring(2)) : Path.of(text);
        } catch (InvalidPathException e) {
            setting.reject("a path that this system accepts (" + e.getReason() + ")", "none");
            return null;
        }
    }

    static List<String> prefixes(@Nullable Setting setting) {
        if (setting == null) {
            return List.of();
        }
        List<String> prefixes = new ArrayList<>();
        for (String piece : setting.value.split(";", -1)) {
            String prefix = Settings.bare(piece).replace('/', '.').replaceFirst("\\*+$", "");
            if (!prefix.matches("[\\p{javaJavaIdentifierPart}.]*")) {
                setting.reject("package or class prefixes separated by ;", "none");
                return List.of();
            }
            if (!prefix.isEmpty()) {
                prefixes.add(prefix);
            }
        }
        return List.copyOf(prefixes);
    }
}
