package io.gpupass.cli;

import io.gpupass.options.Options;
import io.gpupass.publish.jfr.Destination;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code attach}, as the other JVM must get them: it has another working folder and other variables. An
 * agent starts once, so a mistake is refused here rather than defaulted there.
 */
record AttachOptions(String text, @Nullable Path record) {
    static AttachOptions of(List<String> words, Map<String, String> environment, Path folder) throws Refusal {
        // Without the space, the words "10" and "500" would be read as the number 10,500.
        String arguments = String.join(", ", words);
        List<String> mistakes = Options.mistakes(arguments, environment);
        if (!mistakes.isEmpty()) {
            throw new Refusal(mistakes.get(0) + " Nothing was attached.");
        }
        Options options = Options.parse(arguments, environment);
        List<String> pieces = new ArrayList<>(words);
        pieces.addAll(Options.variablesAsArguments(arguments, environment));
        Path logback = absolute("logback", options.logback(), folder, pieces);
        if (logback != null && !Files.isRegularFile(logback)) {
            throw new Refusal(logback + ": no such file. Nothing was attached.");
        }
        Path record = absolute("record", options.record(), folder, pieces);
        if (record != null) {
            try {
                Destination.of(record).probe();
            } catch (IOException e) {
                throw new Refusal(record + ": cannot be written: " + Destination.reason(e) + ". Nothing was attached.");
            }
        }
        return new AttachOptions(String.join(",", pieces), record);
    }

    /** Adds the option again with an absolute path. That is enough, because the last value of a key wins. */
    private static @Nullable Path absolute(String key, @Nullable Path path, Path folder, List<String> pieces)
            throws Refusal {
        if (path == null) {
            return null;
        }
        Path absolute = folder.resolve(path);
        if (absolute.toString().contains(",")) {
            throw new Refusal(absolute + ": attach cannot pass on a path with a comma. Nothing was attached.");
        }
        if (!path.isAbsolute() || path.startsWith(System.getProperty("user.home"))) {
            pieces.add(key + "=" + absolute);
        }
        return absolute;
    }
}
