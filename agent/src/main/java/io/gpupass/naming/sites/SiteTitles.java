package io.gpupass.naming.sites;

import static io.gpupass.stacks.SiteDepths.groups;

import io.gpupass.model.NameInfo;
import io.gpupass.stacks.JavaFrame;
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
        final Site site;
        final SitePass first;
        String text = "";
        String source = "callSite";

        Title(SitePass first) {
            site = first.site.canonical();
            this.first = first;
        }
    }

    private final Sites sites;
    private final Queue<SitePass> named = new ConcurrentLinkedQueue<>();

    // This object's lock guards the rest. Only the threads that ask for texts take it.
    private final Map<String, SiteDepths> depthsByKind = new HashMap<>();
    private final Map<SitePass, Title> titles = new HashMap<>();
    private int depthsVersion = -1;
    private int titlesVersion = -1;

    public SiteTitles(Sites sites) {
        this.sites = sites;
    }

    /** The submitting thread calls this before any other can know the pass's id. */
    public void add(SitePass pass) {
        named.add(pass);
        sites.changed();
    }

    public synchronized NameInfo describe(SitePass pass) {
        int version = sites.version();
        if (version != titlesVersion) {
            updateDepths();
            updateTitles();
            titlesVersion = version;
        }
        Title title = Objects.requireNonNull(titles.get(pass));
        return new NameInfo(NameText.oneLine(title.text), title.source, location(pass.site));
    }

    /** Returns the frame that names the site, as a stack trace prints it, or an empty text. */
    public synchronized String location(@Nullable Site site) {
        if (site == null || site.isEmpty()) {
            return "";
        }
        updateDepths();
        return NameText.oneLine(frame(site.canonical(), 0).location());
    }

    private void updateDepths() {
        int version = sites.version();
        if (version == depthsVersion) {
            return;
        }
        Map<String, List<JavaStack>> byKind = new HashMap<>();
        for (Site site : sites.all) {
            if (site.labelled || (site.group != null && site.canonical() == site)) {
                byKind.computeIfAbsent(site.kind, any -> new ArrayList<>()).add(site.stack);
            }
        }
        byKind.forEach((kind, stacks) -> depthsByKind.put(kind, new SiteDepths(stacks)));
        depthsVersion = version;
    }

    private void updateTitles() {
        List<Title> all = new ArrayList<>();
        for (List<SitePass> merged : groups(List.copyOf(named), SiteTitles::identity)) {
            Title title = new Title(merged.get(0));
            title.text = frame(title.site, 0).title();
            merged.forEach(pass -> titles.put(pass, title));
            all.add(title);
        }
        groups(all, title -> List.of(title.text, title.site.kind)).forEach(this::addCallee);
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

    /** Tells apart passes that one method reaches through different callees, as in {@code Bloom.render>Blur.run}. */
    private void addCallee(List<Title> same) {
        Function<Title, Object> callee =
                pass -> depth(pass.site) == 0 ? "" : frame(pass.site, -1).title();
        if (groups(same, callee).size() > 1) {
            int nearest = same.stream().mapToInt(pass -> depth(pass.site)).min().orElseThrow();
            List<Title> direct =
                    same.stream().filter(pass -> depth(pass.site) == nearest).toList();
            boolean directAgree = groups(direct, callee).size() == 1;
            for (Title pass : same) {
                if (!directAgree || depth(pass.site) > nearest) {
                    pass.text += ">" + callee.apply(pass);
                }
            }
        }
    }

    private static void addKind(List<Title> same) {
        String first = same.stream()
                .map(pass -> pass.site.kind)
                .min(Comparator.comparingInt(KINDS::indexOf))
                .orElseThrow();
        for (Title pass : same) {
            if (!pass.site.kind.equals(first)) {
                pass.text += " (" + pass.site.kind + ")";
            }
        }
    }

    private static void addIfDiffering(List<Title> same, Function<Title, String> trait) {
        if (groups(same, trait::apply).size() > 1) {
            for (Title pass : same) {
                pass.text = (pass.text + " " + trait.apply(pass)).strip();
                pass.source = "target";
            }
        }
    }

    /** The first keeps its text, so a pass that joins later renames nothing. */
    private static void addOrder(List<Title> same) {
        for (int i = 1; i < same.size() && same.get(i).site.kind.equals(Target.RENDER); i++) {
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

    private JavaFrame frame(Site site, int offset) {
        return site.stack.frames().get(depth(site) + offset);
    }
}
