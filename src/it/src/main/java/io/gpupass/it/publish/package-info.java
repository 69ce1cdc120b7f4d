/** Host programs, and their tests, for what the agent publishes: lines, MXBean and metrics. They run on their main thread. */
@NullMarked
package io.gpupass.it.publish;

import org.jspecify.annotations.NullMarked;
