package io.gpupass.demo;

import io.gpupass.demo.vulkan.Failure;
import io.gpupass.demo.vulkan.Size;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The command line. */
@Command(
        name = "gpupass-demo",
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description = "A small Vulkan program to try the gpupass agent on.")
final class Options {
    enum SceneKind {
        ARENA,
        LINKEDLIST
    }

    static final long UNBOUNDED = Long.MAX_VALUE;

    private static final int MAX_SIDE = 8192;
    private static final int MAX_EXTRA_SHADOW_PERCENT = 10_000;
    private static final Pattern SIZE = Pattern.compile("\\s*(\\d{1,9})\\s*[xX×*]\\s*(\\d{1,9})\\s*");
    private static final Pattern PERCENT = Pattern.compile("\\s*\\+?(\\d+(?:\\.\\d+)?)\\s*%?\\s*");
    private static final List<String> ARENA_ONLY =
            List.of("--window", "--size", "--screenshot", "--hitch", "--slow-shadow", "--leak");

    @Option(names = "--window", description = "Draw in a resizable window instead of offscreen.")
    boolean window;

    @Option(names = "--frames", paramLabel = "N", description = "Stop after N frames. Default: at Ctrl-C.")
    long frames = UNBOUNDED;

    @Option(
            names = "--size",
            paramLabel = "WxH",
            description = "Pixels, up to " + MAX_SIDE + " a side. Default: ${DEFAULT-VALUE}.")
    Size size = new Size(640, 360);

    @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Save the last frame.")
    @Nullable
    Path screenshot;

    @Option(names = "--no-labels", description = "Emit no debug labels, like most programs.")
    boolean noLabels;

    @Option(
            names = "--hitch",
            paramLabel = "CAUSE",
            description = "Stutter now and then, through a pass, gc, pipeline, present or cpu. present opens a window.")
    Hitches.@Nullable Cause hitch;

    @Option(
            names = "--slow-shadow",
            paramLabel = "PERCENT",
            description = "Draw this much more in each shadow pass, to the same picture.")
    double extraShadowPercent;

    @Option(names = "--leak", description = "Keep a new buffer in each frame, for the agent's memory=on to find.")
    boolean leak;

    @Option(
            names = "--scene",
            paramLabel = "NAME",
            description = "arena (the default), or linkedlist: a compute benchmark of atomic inserts.")
    SceneKind scene = SceneKind.ARENA;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "Of linkedlist, each a frame. Default: ${DEFAULT-VALUE}.")
    long iterations = 60;

    @Option(names = "--jmx", description = "At the end, print the agent's last report as read through JMX.")
    boolean jmx;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    static Options parse(String... args) {
        Options options = new Options();
        CommandLine.ParseResult given;
        try {
            given = options.commandLine().parseArgs(args);
        } catch (CommandLine.ParameterException e) {
            throw new Failure(e.getMessage() + " (see --help)", e);
        }
        if (options.scene == SceneKind.LINKEDLIST) {
            for (String option : ARENA_ONLY) {
                if (given.hasMatchedOption(option)) {
                    throw new Failure(option + " does not go with --scene linkedlist, which draws nothing");
                }
            }
            options.frames = given.matchedOptionValue("--frames", options.iterations);
        } else if (given.hasMatchedOption("--iterations")) {
            throw new Failure("--iterations needs --scene linkedlist; use --frames otherwise");
        }
        options.window |= options.hitch == Hitches.Cause.PRESENT;
        if (options.screenshot != null) {
            requireWritable(options.screenshot);
        }
        return options;
    }

    CommandLine commandLine() {
        return new CommandLine(this)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .registerConverter(long.class, Options::count)
                .registerConverter(double.class, Options::percent)
                .registerConverter(Size.class, Options::size)
                .registerConverter(Hitches.Cause.class, text -> choice(text, Hitches.Cause.values()))
                .registerConverter(SceneKind.class, text -> choice(text, SceneKind.values()));
    }

    private static long count(String text) {
        if (!text.strip().matches("0*[1-9]\\d{0,17}")) {
            throw expected("a whole number from 1 up", text);
        }
        return Long.parseLong(text.strip());
    }

    private static double percent(String text) {
        Matcher number = PERCENT.matcher(text);
        if (!number.matches() || Double.parseDouble(number.group(1)) > MAX_EXTRA_SHADOW_PERCENT) {
            throw expected("a percentage from 0 to " + MAX_EXTRA_SHADOW_PERCENT, text);
        }
        return Double.parseDouble(number.group(1));
    }

    private static Size size(String text) {
        Matcher sides = SIZE.matcher(text);
        if (sides.matches()) {
            Size size = new Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
            if (IntStream.of(size.width(), size.height()).allMatch(side -> side >= 1 && side <= MAX_SIDE)) {
                return size;
            }
        }
        throw expected("a size such as 1280x720, with sides from 1 to " + MAX_SIDE, text);
    }

    private static <E extends Enum<E>> E choice(String text, E[] choices) {
        return Stream.of(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> expected("one of " + Arrays.toString(choices).toLowerCase(Locale.ROOT), text));
    }

    private static TypeConversionException expected(String what, String text) {
        return new TypeConversionException("expected " + what + ", not '" + text + "'");
    }

    /** Checked at the start, so that a long run does not end in a screenshot that cannot be saved. */
    private static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new Failure("cannot write " + file + ": it is a folder");
        }
        if (!Files.isDirectory(folder)) {
            throw new Failure("cannot write " + file + ": there is no folder " + folder);
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new Failure("cannot write " + file + ": permission denied");
        }
    }
}
