package io.gpupass.naming;

import io.gpupass.model.NameInfo;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SitePass;
import io.gpupass.naming.sites.SiteTitles;
import io.gpupass.naming.sites.Sites;
import io.gpupass.support.NameText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of one device by id. The submitting thread adds to it without a lock, and the agent's threads read it. */
final class NameTable {
    static final int UNLABELED_ID = 0;
    static final int OTHER_ID = 1;
    private static final int RESERVED_IDS = 2;

    private final Sites sites;

    /** A reader reads {@link #count} first, and may then use that many. */
    private volatile Name[] names = new Name[16];

    private volatile int count;

    // This object's lock guards the next two fields. Only the threads that ask for texts take it.
    private @Nullable SiteTitles titles;
    private int titlesVersion;

    NameTable(Sites sites) {
        this.sites = sites;
        add(new Name.Fixed("<unlabeled pass>"));
        add(new Name.Fixed(NameText.OTHER));
    }

    /** Returns how many names have been added, not counting the two fixed ones. */
    int size() {
        return count - RESERVED_IDS;
    }

    int add(Name name) {
        int id = count;
        if (id == names.length) {
            names = Arrays.copyOf(names, 2 * id);
        }
        names[id] = name;
        count = id + 1;
        return id;
    }

    Name get(int id) {
        int known = id < count ? id : UNLABELED_ID;
        return names[known];
    }

    synchronized NameInfo describe(int id) {
        Name name = get(id);
        if (name instanceof Name.OfSite own) {
            return titles(own.pass()).describe(own.pass());
        }
        if (name instanceof Name.OfPath own) {
            return describe(own.path().text(), own.path().source(), own.site());
        }
        if (name instanceof Name.OfCarriedPath own) {
            String text = own.path().textWithoutLeftOpen();
            return text.isEmpty()
                    ? describe(own.ownId())
                    : describe(text, own.path().source(), own.site());
        }
        if (name instanceof Name.OfObject own) {
            return describe(own.label().shownText(own.rotations().mask()), "object", own.site());
        }
        return describe(((Name.Fixed) name).text(), "none", null);
    }

    private NameInfo describe(String text, String source, @Nullable Site site) {
        return new NameInfo(text, source, titles(null).location(site));
    }

    private SiteTitles titles(@Nullable SitePass needed) {
        int version = sites.version();
        if (titles == null || version != titlesVersion || (needed != null && !titles.covers(needed))) {
            List<SitePass> passes = new ArrayList<>();
            for (int id = 0, known = count; id < known; id++) {
                if (names[id] instanceof Name.OfSite name) {
                    passes.add(name.pass());
                }
            }
            titles = new SiteTitles(sites.snapshot(), passes);
            titlesVersion = version;
        }
        return titles;
    }
}
