package io.gpupass;

import io.gpupass.memory.LiveObjects;
import io.gpupass.naming.rules.RuleAdvice;
import io.gpupass.naming.rules.Rules;
import io.gpupass.opengl.GlExtraApi;
import io.gpupass.opengl.OpenGlApi;
import io.gpupass.opengl.memory.GlObjects;
import io.gpupass.options.Engine;
import io.gpupass.options.Options;
import io.gpupass.options.Rule;
import io.gpupass.options.RuleOptions;
import io.gpupass.publish.Publisher;
import io.gpupass.publish.state.State;
import io.gpupass.recording.RunMember;
import io.gpupass.stacks.Stacks;
import io.gpupass.vulkan.VulkanApi;
import io.gpupass.vulkan.memory.VulkanMemoryApi;
import io.gpupass.weave.Api;
import io.gpupass.weave.LazyWeaver;
import io.gpupass.weave.MethodWatcher;
import io.gpupass.weave.ProgramWeaving;
import io.gpupass.weave.Weaving;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts the agent inside the private loader. No lambda here: the first one in a JVM costs tens of milliseconds. */
public final class Wiring {
    private Wiring() {}

    public static void start(String arguments, Instrumentation instrumentation, boolean late)
            throws IOException, ReflectiveOperationException, UnmodifiableClassException {
        LazyWeaver weaver = new LazyWeaver();
        weaver.start(false);
        RunMember run = RunMember.join(arguments);
        Options options =
                run == null ? Options.parse(arguments, System.getenv()) : Options.parse(run.options(), run.variables());
        Stacks.skip(options.skip());
        State publisher = Publisher.start(options, run);
        OpenGlApi openGl = new OpenGlApi(options, publisher, instrumentation, late);
        VulkanApi vulkan = new VulkanApi(options, publisher, late);
        List<Api> apis = new ArrayList<>(List.of(vulkan, openGl));
        LiveObjects liveObjects = publisher.liveObjects();
        if (liveObjects != null) {
            apis.add(new VulkanMemoryApi(vulkan, liveObjects));
            apis.add(new GlExtraApi(openGl, new GlObjects(liveObjects)));
        }
        if (options.counts()) {
            apis.add(new GlExtraApi(openGl, null));
        }
        Weaving weaving = Weaving.install(instrumentation, apis, weaver, publisher.onLwjgl());
        RuleOptions rules = options.rules();
        if (!rules.own().isEmpty() || !rules.engines().isEmpty()) {
            ProgramWeaving.install(instrumentation, new RuleWiring(options, instrumentation, publisher));
        }
        if (liveObjects != null) {
            ProgramWeaving.install(instrumentation, liveObjects.origins());
            if (late) {
                liveObjects.noteLateAttach();
            }
        }
        weaving.start();
        if (late) {
            // OpenGL may have been loaded meanwhile, and called while the hooks were still silent.
            openGl.loadedEarlier(instrumentation.getAllLoadedClasses());
        }
    }

    /**
     * Adds an engine's rules when the first of its classes is seen. A program with no engine and no rule of its own
     * loads none of the classes that apply rules.
     */
    private static final class RuleWiring implements Function<String, @Nullable MethodWatcher>, Rules.FrameMethod {
        private final Options options;
        private final Instrumentation instrumentation;
        private final State publisher;
        private final List<Engine> added = new ArrayList<>();
        private volatile @Nullable Rules rules;

        RuleWiring(Options options, Instrumentation instrumentation, State publisher) {
            this.options = options;
            this.instrumentation = instrumentation;
            this.publisher = publisher;
            for (Rule rule : options.rules().own()) {
                if (rule.use() == Rule.Use.FRAME) {
                    publisher.edges().endFramesAt(rule.place());
                }
            }
            if (!options.rules().own().isEmpty() || options.rules().namedEngine() != null) {
                startRules();
            }
        }

        @Override
        public @Nullable MethodWatcher apply(String internalName) {
            for (Engine engine : options.rules().engines()) {
                if (internalName.startsWith(engine.classPrefix)) {
                    add(engine);
                }
            }
            Rules started = rules;
            return started != null && started.wantsClass(internalName) ? started : null;
        }

        private synchronized void add(Engine engine) {
            if (!added.contains(engine)) {
                added.add(engine);
                Rules started = rules;
                (started != null ? started : startRules()).add(engine, options.draws());
            }
        }

        private Rules startRules() {
            Rules started = new Rules(options.rules().own(), instrumentation, this);
            publisher.advisors.add(new RuleAdvice(started, options.rules().namedEngine(), instrumentation, publisher));
            rules = started;
            return started;
        }

        @Override
        public void entered() {
            publisher.methodEntered();
        }

        @Override
        public void left() {
            publisher.methodReturned();
        }
    }
}
