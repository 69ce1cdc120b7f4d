package io.gpupass.bench.worker;

import java.io.Serializable;

/** Travels from the driver to a worker as a serialized lambda: both run the same classes. */
@FunctionalInterface
public interface Request<T extends Serializable> extends Serializable {
    T answer(Host host) throws Exception;
}
