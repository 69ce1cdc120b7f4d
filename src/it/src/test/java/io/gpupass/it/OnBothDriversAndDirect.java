package io.gpupass.it;

import io.gpupass.it.harness.Driver;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** As {@link OnBothDrivers}, and once more with the results read directly. */
@ParameterizedClass
@EnumSource(Driver.class)
abstract class OnBothDriversAndDirect {
    @Parameter
    Driver driver;
}
