package io.gpupass.junit;

import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Attaches the agent before the first test of a run that has a {@link GpuTest}. An earlier test may create a device
 * that all share, and the agent must see that happen. JUnit finds this class by itself.
 */
public final class EarlyAttach implements TestExecutionListener {
    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (plan.countTestIdentifiers(EarlyAttach::isGpuTest) > 0) {
            // A failure is kept, and fails each GPU test later.
            Attachment.attempt(plan.getConfigurationParameters()::get);
        }
    }

    private static boolean isGpuTest(TestIdentifier test) {
        // Other engines may name classes that cannot be loaded.
        return test.getUniqueId().contains("[engine:junit-jupiter]")
                && test.getSource().orElse(null) instanceof ClassSource source
                && AnnotationSupport.isAnnotated(source.getJavaClass(), GpuTest.class);
    }
}
