/**
 * The Vulkan program that is measured. It knows nothing of the agent, and its frame loop allocates nothing. One thread
 * drives it; {@code Crew}'s threads enter {@code Recorder} and what that records with.
 */
@NullMarked
package io.gpupass.bench.workload;

import org.jspecify.annotations.NullMarked;
