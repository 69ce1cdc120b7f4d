package io.gpupass.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A process id, with the spaces that {@code ps} puts around it. */
final class Pid implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        if (!text.strip().matches("\\d{1,18}")) {
            throw new TypeConversionException("'" + text + "' is not a process id; jps lists them");
        }
        return Long.valueOf(text.strip());
    }
}
