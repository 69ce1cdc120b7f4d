package io.gpupass.naming.sites;

import static io.gpupass.naming.sites.SiteDepths.groups;

import io.gpupass.model.NameInfo;
import io.gpupass.naming.Name;
import io.gpupass.naming.NativeText;
import io.gpupass.naming.stacks.JavaFrame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The texts of call-site names, given all that is known at one moment. Each step adds to a text only what tells
 * passes apart that would otherwise share it: the callee, the kind, the size, the format, the order.
 */
public final class SiteTitles {
    private static final List<String> KINDS = List.of(Target.RENDER, "compute", "rays", "build", "transfer");

    /** The names that are one pass to a reader. */
    private static final class Pass {
        final Site site;
        final Shape shape;
        String text = "";
        String source = "callSite";

        Pass(Site site, Shape shape) {
            this.site = site;
            this.shape = shape;
        }
    }

    private final SiteDepths depths;
    private final Map<Name, Pass> passOfName = new HashMap<>();
    private final Map<Name, NameInfo> descriptions = new HashMap<>();

    public SiteTitles(List<Site> sites, List<Name> names) {
        depths = new SiteDepths(sites);
        List<Pass> passes = passes(names);
        passes.forEach(pass -> pass.text = frame(pass.site, 0).title());
        passes.removeIf(pass -> pass.site.provisional);
        groups(passes, pass -> List.of(pass.text, pass.site.kind)).forEach(this::addCallee);
        groups(passes, pass -> pass.text).forEach(SiteTitles::addKind);
        groups(passes, pass -> pass.text).forEach(same -> addIfDiffering(same, pass -> pass.shape.size));
        groups(passes, pass -> pass.text)
                .forEach(same -> addIfDiffering(same, pass -> Formats.name(pass.shape.format)));
        groups(passes, pass -> pass.text).forEach(SiteTitles::addOrder);
    }

    public boolean covers(Name name) {
        return name.shape == null || passOfName.containsKey(name);
    }

    public NameInfo describe(Name name) {
        return descriptions.computeIfAbsent(name, this::description);
    }

    private NameInfo description(Name name) {
        Pass pass = passOfName.get(name);
        String location = location(name.site);
        return pass == null
                ? new NameInfo(name.text, name.source, location)
                : new NameInfo(NativeText.oneLine(pass.text), pass.source, location);
    }

    private List<Pass> passes(List<Name> names) {
        Map<List<Object>, Pass> byIdentity = new HashMap<>();
        List<Pass> passes = new ArrayList<>();
        for (Name name : names) {
            Site own = name.site;
            Shape shape = name.shape;
            if (own == null || shape == null) {
                continue;
            }
            Site site = own.canonical();
            boolean byShape = own.shapes.coexist || site.shapes.coexist;
            List<Object> identity = List.of(site, name.order, byShape ? shape.size : "", byShape ? shape.format : 0);
            passOfName.put(name, byIdentity.computeIfAbsent(identity, any -> {
                passes.add(new Pass(site, shape));
                return passes.get(passes.size() - 1);
            }));
        }
        return passes;
    }

    /** One method that reaches passes through different callees: {@code Bloom.render>Blur.run}. */
    private void addCallee(List<Pass> same) {
        Function<Pass, Object> callee =
                pass -> depths.depth(pass.site) == 0 ? "" : frame(pass.site, -1).title();
        if (groups(same, callee).size() > 1) {
            int nearest = same.stream()
                    .mapToInt(pass -> depths.depth(pass.site))
                    .min()
                    .orElseThrow();
            List<Pass> direct = same.stream()
                    .filter(pass -> depths.depth(pass.site) == nearest)
                    .toList();
            boolean directAgree = groups(direct, callee).size() == 1;
            for (Pass pass : same) {
                if (!directAgree || depths.depth(pass.site) > nearest) {
                    pass.text += ">" + callee.apply(pass);
                }
            }
        }
    }

    private static void addKind(List<Pass> same) {
        String first = same.stream()
                .map(pass -> pass.site.kind)
                .min(Comparator.comparingInt(KINDS::indexOf))
                .orElseThrow();
        for (Pass pass : same) {
            if (!pass.site.kind.equals(first)) {
                pass.text += " (" + pass.site.kind + ")";
            }
        }
    }

    private static void addIfDiffering(List<Pass> same, Function<Pass, String> trait) {
        if (groups(same, trait::apply).size() > 1) {
            for (Pass pass : same) {
                pass.text = (pass.text + " " + trait.apply(pass)).strip();
                pass.source = "target";
            }
        }
    }

    /** The first keeps its text, so a pass that joins later renames nothing. */
    private static void addOrder(List<Pass> same) {
        for (int i = 1; i < same.size() && same.get(i).site.kind.equals(Target.RENDER); i++) {
            same.get(i).text += " #" + (i + 1);
            same.get(i).source = "order";
        }
    }

    private String location(@Nullable Site site) {
        return site == null || site.frames.isEmpty()
                ? ""
                : NativeText.oneLine(frame(site.canonical(), 0).location());
    }

    private JavaFrame frame(Site site, int offset) {
        return site.frames.get(depths.depth(site) + offset);
    }
}
