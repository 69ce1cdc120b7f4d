package io.gpupass;

import io.gpupass.naming.rules.EngineHint;
import io.gpupass.naming.rules.EngineRules;
import io.gpupass.naming.rules.RuleAdvice;
import io.gpupass.naming.rules.Rules;
import io.gpupass.opengl.OpenGlApi;
import io.gpupass.options.Options;
import io.gpupass.options.Rule;
import io.gpupass.options.RuleOptions;
import io.gpupass.publish.Publisher;
import io.gpupass.stacks.Stacks;
import io.gpupass.vulkan.VulkanApi;
import io.gpupass.weave.ProgramWeaving;
import io.gpupass.weave.Weaving;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;

/** Starts the agent inside the private loader. No lambda here: the first one in a JVM costs tens of milliseconds. */
public final class Wiring {
    private Wiring() {}

    public static void start(String arguments, Instrumentation instrumentation, boolean late)
            throws ReflectiveOperationException, UnmodifiableClassException {
        Options options = Options.parse(arguments, System.getenv());
        Stacks.skip(options.skip());
        Stacks.addEngine(EngineRules.skipped(options));
        Publisher publisher = Publisher.start(options);
        OpenGlApi openGl = new OpenGlApi(options, publisher, instrumentation);
        Weaving weaving = Weaving.install(
                instrumentation, List.of(new VulkanApi(options, publisher, late), openGl), publisher.onLwjgl());
        RuleOptions rules = options.rules();
        if (rules.engine() == null) {
            publisher.addAdvisor(new EngineHint(instrumentation, publisher));
        }
        if (rules.hasAny()) {
            RuleWiring.start(options, instrumentation, weaving, publisher);
        }
        weaving.start();
        if (late) {
            // OpenGL may have been loaded meanwhile, and called while the hooks were still silent.
            openGl.loadedEarlier(instrumentation.getAllLoadedClasses());
        }
    }

    /** It is a class of its own, so that a program without rules loads none of their classes. */
    private static final class RuleWiring implements Rules.FrameMethod {
        private final Publisher publisher;

        private RuleWiring(Publisher publisher) {
            this.publisher = publisher;
        }

        static void start(Options options, Instrumentation instrumentation, Weaving weaving, Publisher publisher)
                throws ReflectiveOperationException {
            for (Rule rule : options.rules().own()) {
                if (rule.use() == Rule.Use.FRAME) {
                    publisher.edges().endFramesAt(rule.place());
                }
            }
            Rules rules = new Rules(options.rules(), options.draws(), instrumentation, new RuleWiring(publisher));
            ProgramWeaving.install(instrumentation, weaving, rules);
            publisher.addAdvisor(new RuleAdvice(rules, instrumentation, publisher));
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
