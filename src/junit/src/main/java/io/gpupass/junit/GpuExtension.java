package io.gpupass.junit;

import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** What {@link GpuTest} registers. It is not public, so that nobody measures without the annotation's isolation. */
final class GpuExtension implements BeforeAllCallback, ParameterResolver {
    @Override
    public void beforeAll(ExtensionContext context) {
        Attachment.require(context::getConfigurationParameter);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == GpuMeter.class;
    }

    @Override
    public GpuMeter resolveParameter(ParameterContext parameter, ExtensionContext context) {
        // A constructor can ask before beforeAll has run.
        Attachment.require(context::getConfigurationParameter);
        return GpuMeter.DEFAULT;
    }
}
