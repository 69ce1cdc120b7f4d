package io.gpupass;

import io.gpupass.memory.LiveObjects;
import io.gpupass.naming.rules.RuleAdvice;
import io.gpupass.naming.rules.Rules;
import io.gpupass.opengl.GlExtraApi;
import io.gpupass.opengl.OpenGlApi;
import io.gpupass.opengl.memory.GlObjects;
import io.gpupass.options.Options;
import io.gpupass.publish.Publisher;
import io.gpupass.publish.state.State;
import io.gpupass.recording.RunMember;
import io.gpupass.stacks.Stacks;
import io.gpupass.vulkan.VulkanApi;
import io.gpupass.weave.Api;
import io.gpupass.weave.LazyWeaver;
import io.gpupass.weave.MethodWatcher;
import io.gpupass.weave.Weaving;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;

/** Starts the agent inside the private loader. No lambda here: the first one in a JVM costs tens of milliseconds. */
public final class Wiring {
    private Wiring() {}

    public static void start(String arguments, Instrumentation instrumentation, boolean late)
            throws IOException, ReflectiveOperationException {
        LazyWeaver weaver = new LazyWeaver();
        weaver.start(false);
        RunMember run = RunMember.join(arguments);
        Options options =
                run == null ? Options.parse(arguments, System.getenv()) : Options.parse(run.options(), run.variables());
        Stacks.skip(options.skip());
        State publisher = Publisher.start(options, run);
        OpenGlApi openGl = new OpenGlApi(options, publisher, instrumentation, late);
        LiveObjects liveObjects = publisher.liveObjects();
        VulkanApi vulkan = new VulkanApi(options, publisher, late, liveObjects);
        List<Api> apis = new ArrayList<>(List.of(vulkan, openGl));
        if (liveObjects != null) {
            apis.add(new GlExtraApi(openGl, new GlObjects(liveObjects)));
        }
        if (options.counts()) {
            apis.add(new GlExtraApi(openGl, null));
        }
        List<MethodWatcher> watchers = new ArrayList<>();
        if (!options.rules().isEmpty() || !options.engines().isEmpty()) {
            Rules rules = new Rules(options, instrumentation, publisher);
            publisher.advisors.add(new RuleAdvice(rules, instrumentation, publisher));
            watchers.add(rules);
        }
        if (liveObjects != null) {
            watchers.add(liveObjects.origins());
            if (late) {
                liveObjects.noteLateAttach();
            }
        }
        new Weaving(apis, watchers, weaver, publisher.onLwjgl()).install(instrumentation);
        if (late) {
            // OpenGL may have been loaded meanwhile, and called while the hooks were still silent.
            openGl.loadedEarlier(instrumentation.getAllLoadedClasses());
        }
    }
}
