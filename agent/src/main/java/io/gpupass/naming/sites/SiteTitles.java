package io.gpupass.naming.sites;

import static io.gpupass.stacks.SiteDepths.groups;

import io.gpupass.model.NameInfo;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.support.NameText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out the texts of call-site names from all that is known at one moment. A text starts as {@code Class.method}.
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

        Title(Site site, SitePass first) {
            this.site = site;
            this.first = first;
        }
    }

    private final Map<String, SiteDepths> depthsByKind = new HashMap<>();
    private final Map<SitePass, Title> passOfName = new HashMap<>();

    public SiteTitles(List<Site> sites, List<SitePass> names) {
        List<Site> distinct = sites.stream()
                .filter(site -> site.labelled || (site.group != null && site.canonical() == site))
                .toList();
        for (List<Site> kind : groups(distinct, site -> site.kind)) {
            depthsByKind.put(
                    kind.get(0).kind,
                    new SiteDepths(kind.stream().map(site -> site.stack).toList()));
        }
        List<Title> passes = passes(names);
        passes.forEach(pass -> pass.text = frame(pass.site, 0).title());

        groups(passes, pass -> List.of(pass.text, pass.site.kind)).forEach(this::addCallee);
        groups(passes, pass -> pass.text).forEach(SiteTitles::addKind);
        groups(passes, pass -> pass.text).forEach(same -> addIfDiffering(same, pass -> pass.first.size));
        groups(passes, pass -> pass.text)
                .forEach(same -> addIfDiffering(same, pass -> Formats.name(pass.first.format)));
        groups(passes, pass -> pass.text).forEach(SiteTitles::addOrder);
    }

    /** Returns true if the pass was known when these titles were worked out. */
    public boolean covers(SitePass name) {
        return passOfName.containsKey(name);
    }

    public NameInfo describe(SitePass name) {
        Title pass = Objects.requireNonNull(passOfName.get(name));
        return new NameInfo(NameText.oneLine(pass.text), pass.source, location(name.site));
    }

    private List<Title> passes(List<SitePass> names) {
        Map<List<Object>, Title> byIdentity = new HashMap<>();
        List<Title> passes = new ArrayList<>();
        for (SitePass name : names) {
            Site own = name.site;

            Site site = own.canonical();
            boolean bySize = own.passes.sizesCoexist() || site.passes.sizesCoexist();
            List<Object> identity = List.of(site, name.order, bySize ? name.size : "", bySize ? name.format : 0);
            passOfName.put(name, byIdentity.computeIfAbsent(identity, any -> {
                passes.add(new Title(site, name));
                return passes.get(passes.size() - 1);
            }));
        }
        return passes;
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

    /** Returns the frame that names the site, as a stack trace prints it, or an empty text. */
    public String location(@Nullable Site site) {
        return site == null || site.isEmpty()
                ? ""
                : NameText.oneLine(frame(site.canonical(), 0).location());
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
