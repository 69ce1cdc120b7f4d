/** JMH benchmarks of capture and naming, with no driver beneath them. JMH's threads play the host's. */
@NullMarked
package io.gpupass.bench.hooks;

import org.jspecify.annotations.NullMarked;
