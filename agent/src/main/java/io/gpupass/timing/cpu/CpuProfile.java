package io.gpupass.timing.cpu;

import io.gpupass.model.CpuReport;
import io.gpupass.model.Report;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.SiteDepths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Divides the wall time of a report's frames in the proportions of the samples that fell into them. Live reports and
 * recordings share it.
 */
public record CpuProfile(Report frames, List<CpuShare> shares) {
    /** A stack with less than this part of the samples' time is too rare to change the name of another. */
    private static final double RARE = 0.02;

    /** A site lies at most this many frames out. Further out, shared code is a part of the program and no helper. */
    private static final int MAX_HELPERS = 2;

    private static final int MAX_ENTRIES = 64;

    /** A share, and the frames from its site outwards. */
    public record Sited(CpuShare share, List<JavaFrame> frames) {
        String label() {
            String call = share.activity().call();
            if (frames.isEmpty()) {
                return call.isEmpty() ? Report.OTHER : call;
            }
            return frames.get(0).title() + (call.isEmpty() ? "" : ">" + call);
        }
    }

    public long samples() {
        return shares.stream().mapToLong(CpuShare::samples).sum();
    }

    /** Returns the milliseconds of the frames for which one nanosecond of a share stands. */
    public double msPerNs() {
        return frames.frameMs()
                / Math.max(1, shares.stream().mapToLong(CpuShare::ns).sum());
    }

    public CpuReport report() {
        double msPerNs = msPerNs();
        Map<Activity.Part, Double> parts = new EnumMap<>(Activity.Part.class);
        for (List<CpuShare> ofCall :
                SiteDepths.groups(shares, share -> share.activity().call())) {
            double ms = msPerNs * ofCall.stream().mapToLong(CpuShare::ns).sum();
            parts.merge(ofCall.get(0).activity().part(), ms, Double::sum);
        }
        return new CpuReport(
                frames.deviceNumber(),
                frames.frame(),
                frames.frames(),
                frames.frameMs(),
                parts.getOrDefault(Activity.Part.JAVA, 0.0),
                parts.getOrDefault(Activity.Part.DRIVER, 0.0),
                parts.getOrDefault(Activity.Part.WAITING, 0.0),
                samples(),
                frames.calls().draws(),
                frames.calls().dispatches(),
                frames.calls().pipelines(),
                frames.calls().textures(),
                frames.calls().uploads(),
                frames.calls().uploadedBytes(),
                frames.calls().readbacks(),
                entries(shares, msPerNs));
    }

    /** Adds the shares up by site and call, and returns the longest first. */
    public static List<CpuReport.Entry> entries(List<CpuShare> shares, double msPerNs) {
        return SiteDepths.groups(sited(shares), Sited::label).stream()
                .map(group -> entry(group, msPerNs))
                .sorted(Comparator.comparingDouble(entry -> -entry.totalMs()))
                .limit(MAX_ENTRIES)
                .toList();
    }

    /** Finds the site of each share, among the shares in the same call. */
    public static List<Sited> sited(List<CpuShare> shares) {
        double rareNs = RARE * shares.stream().mapToDouble(CpuShare::ns).sum();
        return SiteDepths.groups(shares, share -> share.activity().call()).stream()
                .flatMap(ofCall -> withSites(ofCall, rareNs).stream())
                .toList();
    }

    private static List<Sited> withSites(List<CpuShare> ofCall, double rareNs) {
        List<List<CpuShare>> alike =
                SiteDepths.groups(ofCall, share -> inner(share).key(false));
        SiteDepths depths = new SiteDepths(alike.stream()
                .filter(group -> group.stream().mapToDouble(CpuShare::ns).sum() >= rareNs)
                .map(group -> inner(group.get(0)))
                .toList());
        List<Sited> sited = new ArrayList<>();
        for (List<CpuShare> group : alike) {
            int depth = depths.depth(inner(group.get(0)));
            for (CpuShare share : group) {
                List<JavaFrame> frames = share.activity().stack().frames();
                sited.add(new Sited(share, frames.subList(depth, frames.size())));
            }
        }
        return sited;
    }

    /**
     * Returns the frames that may be a site. The thread's first method is not among them, since it says nothing. Their
     * lines tell no stacks apart, since the samples of one method fall on many of its lines.
     */
    private static JavaStack inner(CpuShare share) {
        List<JavaFrame> frames = share.activity().stack().frames();
        return new JavaStack(frames.subList(0, Math.min(MAX_HELPERS + 1, Math.max(0, frames.size() - 1))));
    }

    private static CpuReport.Entry entry(List<Sited> group, double msPerNs) {
        Sited most = group.stream()
                .max(Comparator.comparingLong(one -> one.share.ns()))
                .orElseThrow();
        CpuShare sum = group.stream().map(Sited::share).reduce(CpuShare::plus).orElseThrow();
        return new CpuReport.Entry(
                most.label(),
                sum.activity().part().text(),
                sum.activity().call(),
                msPerNs * sum.ns(),
                sum.samples(),
                most.frames.stream().map(JavaFrame::location).toList());
    }
}
