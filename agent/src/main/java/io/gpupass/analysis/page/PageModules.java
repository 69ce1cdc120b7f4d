package io.gpupass.analysis.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.Resources;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page's ES modules as an import map. Each is a {@code data:} URL, so the page is one file and needs no bundler.
 * Such a URL has no folder, so a module imports another as {@code #page/dom.js} and not as {@code ./dom.js}.
 */
final class PageModules {

    private static final Pattern IMPORT = Pattern.compile("\"#page/([\\w-]+\\.js)\"");

    private PageModules() {}

    /** Returns the map of the libraries, and of all modules that the HTML imports directly or through others. */
    static String importMap(String html, Map<String, String> libraries) throws IOException {
        Map<String, String> sources = new TreeMap<>(libraries);
        addImportsOf(html, sources);
        sources.replaceAll(PageModules::url);
        return JsonWriters.forScript(Map.of("imports", sources));
    }

    private static void addImportsOf(String importer, Map<String, String> sources) throws IOException {
        for (Matcher found = IMPORT.matcher(importer); found.find(); ) {
            String name = "#page/" + found.group(1);
            if (!sources.containsKey(name)) {
                String source = Resources.read(PageModules.class, found.group(1));
                sources.put(name, source);
                addImportsOf(source, sources);
            }
        }
    }

    /** The added comment gives the module its name in stack traces and in the browser's debugger. */
    private static String url(String name, String source) {
        String named = source + "\n//# sourceURL=" + name.replace("#", "");
        return "data:text/javascript;base64," + Base64.getEncoder().encodeToString(named.getBytes(UTF_8));
    }
}
