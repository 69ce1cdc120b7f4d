package io.gpupass.bench.workload;

/** Is told when a thread records or submits, as opposed to waiting. */
public interface Meter {
    Meter NONE = new Meter() {
        @Override
        public void start(int thread) {}

        @Override
        public void stop(int thread) {}
    };

    void start(int thread);

    void stop(int thread);
}
