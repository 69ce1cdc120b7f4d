package io.gpupass.naming.sites;

import static io.gpupass.stacks.SiteDepths.groups;

import io.gpupass.model.NameInfo;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.support.NameText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out the texts of call-site names from all that is known so far. A text starts as {@code Class.method}.
 * While several passes share it, more is added: the method it calls, the kind, the size, the format, and the order.
 */
public final class SiteTitles {
    private static final List<String> KINDS = List.of(Target.RENDER, "compute", "rays", "build", "transfer");

    /** One line of a report. Several site passes share it if their sites were merged, or one size replaced another. */
    private static final class Title {
        final SitePass first;
        final String kind;
        final int depth;

        /** The method that the naming frame calls, or empty if that frame is the innermost. */
        final String callee;

        String text;
        String source = "callSite";

        Title(SitePass first, Site site, int depth) {
            this.first = first;
            this.depth = depth;
            kind = site.kind;
            text = site.stack.frames().get(depth).title();
            callee = depth == 0 ? "" : site.stack.frames().get(depth - 1).title();
        }
    }

    private final Sites sites;
    private final Queue<SitePass> named = new ConcurrentLinkedQueue<>();

    // This object's lock guards the rest. Only the threads that ask for texts take it.
    private final Map<String, SiteDepths> depthsByKind = new HashMap<>();
    private final Map<SitePass, Title> titles = new HashMap<>();
    private int updatedTo = -1;

    public SiteTitles(Sites sites) {
        this.sites = sites;
    }

    /** The submitting thread calls this before any other can know the pass's id. */
    public void add(SitePass pass) {
        named.add(pass);
        sites.changed();
    }

    public synchronized NameInfo describe(SitePass pass) {
        update();
        Title title = Objects.requireNonNull(titles.get(pass));
        return new NameInfo(NameText.oneLine(title.text), title.source, location(pass.site));
    }

    /** Returns the frame that names the site, as a stack trace prints it, or an empty text. */
    public synchronized String location(@Nullable Site site) {
        if (site == null || site.isEmpty()) {
            return "";
        }
        update();
        Site first = site.canonical();
        return NameText.oneLine(first.stack.frames().get(depth(first)).location());
    }

    private void update() {
        int version = sites.version();
        if (version == updatedTo) {
            return;
        }
        Map<String, List<JavaStack>> byKind = new HashMap<>();
        for (Site site : sites.all) {
            if (site.labelled || (site.group != null && site.canonical() == site)) {
                byKind.computeIfAbsent(site.kind, any -> new ArrayList<>()).add(site.stack);
            }
        }
        byKind.forEach((kind, stacks) -> depthsByKind.put(kind, new SiteDepths(stacks)));
        updateTitles();
        updatedTo = version;
    }

    private void updateTitles() {
        List<Title> all = new ArrayList<>();
        for (List<SitePass> merged : groups(List.copyOf(named), SiteTitles::identity)) {
            Site site = merged.get(0).site.canonical();
            Title title = new Title(merged.get(0), site, depth(site));
            merged.forEach(pass -> titles.put(pass, title));
            all.add(title);
        }
        groups(all, title -> List.of(title.text, title.kind)).forEach(SiteTitles::addCallee);
        refine(all, SiteTitles::addKind);
        refine(all, same -> addIfDiffering(same, title -> title.first.size));
        refine(all, same -> addIfDiffering(same, title -> Formats.name(title.first.format)));
        refine(all, SiteTitles::addOrder);
    }

    private static Object identity(SitePass pass) {
        Site site = pass.site.canonical();
        boolean bySize = pass.site.passes.sizesCoexist() || site.passes.sizesCoexist();
        return List.of(site, pass.order, bySize ? pass.size : "", bySize ? pass.format : 0);
    }

    /** Applies a step to each set of titles that share their text. */
    private static void refine(List<Title> all, Consumer<List<Title>> step) {
        groups(all, title -> title.text).forEach(step);
    }

    /**
     * Tells apart passes that one method reaches through different callees, as in {@code Bloom.render>Blur.run}. Those
     * that it reaches most directly keep their text, if they all have one callee.
     */
    private static void addCallee(List<Title> same) {
        if (differ(same, title -> title.callee)) {
            int nearest = same.stream().mapToInt(title -> title.depth).min().orElseThrow();
            boolean nearestDiffer =
                    differ(same.stream().filter(title -> title.depth == nearest).toList(), title -> title.callee);
            for (Title title : same) {
                title.text += nearestDiffer || title.depth > nearest ? ">" + title.callee : "";
            }
        }
    }

    private static void addKind(List<Title> same) {
        String first = same.stream()
                .map(pass -> pass.kind)
                .min(Comparator.comparingInt(KINDS::indexOf))
                .orElseThrow();
        for (Title pass : same) {
            if (!pass.kind.equals(first)) {
                pass.text += " (" + pass.kind + ")";
            }
        }
    }

    private static void addIfDiffering(List<Title> same, Function<Title, String> trait) {
        if (differ(same, trait)) {
            for (Title pass : same) {
                pass.text = (pass.text + " " + trait.apply(pass)).strip();
                pass.source = "target";
            }
        }
    }

    /** The first keeps its text, so a pass that joins later renames nothing. */
    private static void addOrder(List<Title> same) {
        for (int i = 1; i < same.size() && same.get(i).kind.equals(Target.RENDER); i++) {
            same.get(i).text += " #" + (i + 1);
            same.get(i).source = "order";
        }
    }

    private int depth(Site site) {
        SiteDepths depths = depthsByKind.get(site.kind);
        SiteGroups.Group group = site.group;
        int depth = depths == null ? 0 : depths.depth(site.stack);
        return group == null ? depth : Math.min(depth, group.sharedFrames - 1);
    }

    private static boolean differ(List<Title> titles, Function<Title, String> trait) {
        return titles.stream().map(trait).distinct().count() > 1;
    }
}
