package io.gpupass.bench.driver;

/** How long a tournament runs: each fork is a fresh set of JVMs, and in each round every variant has one turn. */
record Pace(int forks, int rounds, int turnMs, int warmUpMs) {}
