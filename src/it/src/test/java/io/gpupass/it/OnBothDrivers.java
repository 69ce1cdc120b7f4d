package io.gpupass.it;

import io.gpupass.it.harness.Driver;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test class once for each driver. A {@code BeforeParameterizedClassInvocation} method forks its host. */
@ParameterizedClass
@EnumSource(
        names = {"SYSTEM", "CONDA"},
        value = Driver.class)
abstract class OnBothDrivers {
    @Parameter
    Driver driver;
}
