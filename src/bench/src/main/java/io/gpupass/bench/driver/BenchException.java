package io.gpupass.bench.driver;

/** A measurement that could not be made. Its message stands in the table in place of the figures. */
final class BenchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BenchException(String message) {
        super(message);
    }

    BenchException(Exception cause) {
        super(cause.toString(), cause);
    }
}
