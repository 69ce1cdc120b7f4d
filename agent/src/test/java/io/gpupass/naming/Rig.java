package io.gpupass.naming;

import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.HostObjects;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.sites.Target;
import io.gpupass.naming.sites.Targets;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Records and submits made-up passes the way the capture does, with made-up stacks. */
final class Rig {
    static final int RGBA8 = 37;
    static final int DEPTH = 126;

    /** {@code stack} lists frames as {@code Class.method:line}, innermost first. */
    record Pass(String stack, long view) {}

    private static final class Recorded {
        Target target;
        Site site;
    }

    final List<String> warnings = new ArrayList<>();
    final Memory memory = new Memory();
    final Labels labels = new Labels(warnings::add);
    final HostObjects objects = new HostObjects(memory);
    final Targets targets = new Targets(objects);
    final Sites sites = new Sites(this::walk);
    final Names names = new Names(labels, sites, () -> this.fullReports++);
    private final SiteFinder finder = new SiteFinder(sites);

    /** How the method that records a buffer is reached. */
    String caller = "Game.loop:1";

    /** Runs during each stack walk. */
    Runnable duringWalk = () -> {};

    /** The labels that are open outside the buffer when it is submitted. */
    LabelPath atSubmit = labels.root();

    int walks;
    int fullReports;

    private String stack = "";
    private long handles;
    private long frames;

    private boolean frameGoesOn;
    private String endStack = "Renderer.record:99";
    private boolean measured;
    private final LongMap<Integer> sizes = new LongMap<>();

    /** Runs passes as OpenGL does, where a swap or the end of a measurement in the caller ends their batch. */
    List<String> calledFrom(String outer, boolean isMeasured, Pass... passes) {
        caller = outer;
        endStack = "";
        measured = isMeasured;
        return frame(passes);
    }

    long view(int size, int format) {
        objects.createdView(++handles, handles, format);
        sizes.put(handles, size);
        return handles;
    }

    long view(int size) {
        return view(size, RGBA8);
    }

    void name(long view, String name) {
        objects.named(ObjectType.IMAGE_VIEW, view, memory.put(name), Memory.TO_ZERO);
    }

    Label label(String text) {
        return labels.at(memory, memory.put(text), Memory.TO_ZERO);
    }

    void destroy(long... views) {
        for (long view : views) {
            objects.destroyed(ObjectType.IMAGE_VIEW, view);
        }
    }

    Target target(long view) {
        Attachments attachments = new Attachments();
        attachments.dynamic(sizes.get(view), sizes.get(view), false);
        attachments.add(view);
        return targets.of(attachments);
    }

    /** Records and submits one frame, and returns the ids of its names. */
    List<Integer> run(List<Pass> passes) {
        frames += frameGoesOn ? 0 : 1;
        List<Recorded> recording = new ArrayList<>();
        finder.beginBuffer(true);
        for (Pass pass : passes) {
            Recorded recorded = new Recorded();
            recorded.target = target(pass.view);
            stack = "Gpu.begin:1 " + pass.stack;
            recorded.site = finder.find(recorded.target, labels.root());
            recording.add(recorded);
        }
        stack = endStack;
        finder.endBuffer(measured);
        return recording.stream()
                .map(it -> names.ofPass(atSubmit, it.target, it.site, frames))
                .toList();
    }

    void inOneFrame(Runnable runs) {
        frames++;
        frameGoesOn = true;
        runs.run();
        frameGoesOn = false;
    }

    List<String> frame(Pass... passes) {
        return texts(run(List.of(passes)));
    }

    /** Runs many frames, and returns the names of the last frame. */
    List<String> settle(Pass... passes) {
        for (int i = 0; i < 24; i++) {
            run(List.of(passes));
        }
        return frame(passes);
    }

    List<String> texts(List<Integer> ids) {
        return ids.stream().map(id -> names.label(id).text()).toList();
    }

    private JavaStack walk() {
        walks++;
        duringWalk.run();
        return new JavaStack(Stream.of((stack + " " + caller).strip().split(" "))
                .map(frame -> frame.split("[.:]", -1))
                .map(words ->
                        new JavaFrame("game." + words[0], words[1], words[0] + ".java", Integer.parseInt(words[2])))
                .toList());
    }
}
