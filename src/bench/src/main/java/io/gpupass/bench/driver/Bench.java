package io.gpupass.bench.driver;

/** What every section works with. */
record Bench(Choices choices, Launcher launcher, Tournament tournament, Report report) {}
