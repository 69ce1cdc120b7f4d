package io.gpupass.cli;

import io.gpupass.options.Options;
import io.gpupass.recording.Destination;
import io.gpupass.recording.RecordPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code attach}, as the other JVM must get them: it has another working folder and other variables. An
 * agent starts once, so a mistake is refused here instead of being replaced by a default there.
 */
record AttachOptions(String text, @Nullable Path record, boolean stats) {
    static AttachOptions of(List<String> words, Map<String, String> environment, Path folder, long pid) throws Refusal {
        // Without the space, the words "10" and "500" would be read as the number 10,500.
        String arguments = String.join(", ", words);
        List<String> mistakes = Options.mistakes(arguments, environment);
        if (!mistakes.isEmpty()) {
            throw new Refusal(mistakes.get(0) + " Nothing was attached.");
        }
        Options options = Options.parse(arguments, environment);
        List<String> pieces = new ArrayList<>(words);
        pieces.addAll(Options.variablesAsArguments(arguments, environment));
        // The last value of a key wins, so each path is simply added again in its absolute form.
        Path logback = options.logback() == null ? null : absolute(options.logback(), folder);
        if (logback != null && mustRepeat(logback, options.logback())) {
            pieces.add("logback=" + logback);
        }
        if (logback != null && !Files.isRegularFile(logback)) {
            throw new Refusal(logback + ": no such file. Nothing was attached.");
        }
        Path record = options.record() == null
                ? null
                : absolute(RecordPath.expand(options.record(), pid, Instant.now()), folder);
        if (record != null) {
            if (mustRepeat(record, options.record())) {
                pieces.add("record=" + RecordPath.escape(record));
            }
            try {
                Destination.of(record).probe();
            } catch (IOException e) {
                throw new Refusal(record + ": cannot be written: " + Destination.reason(e) + ". Nothing was attached.");
            }
        }
        return new AttachOptions(String.join(",", pieces), record, options.stats());
    }

    /** A path that was typed in full is not repeated, because the length of the options is limited. */
    private static boolean mustRepeat(Path absolute, @Nullable Path typed) {
        return !absolute.equals(typed) || absolute.startsWith(System.getProperty("user.home"));
    }

    private static Path absolute(Path path, Path folder) throws Refusal {
        Path absolute = folder.resolve(path);
        if (absolute.toString().contains(",")) {
            throw new Refusal(absolute + ": attach cannot pass on a path with a comma. Nothing was attached.");
        }
        return absolute;
    }
}
