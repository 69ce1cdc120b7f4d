/**
 * Vulkan programs that know nothing of the agent's classes, one for each way in which real programs behave. The tests
 * fork them. By hand: {@code java -cp 'src/it/target/classes:src/it/target/lib/*' io.gpupass.it.hosts.Steady}.
 */
@NullMarked
package io.gpupass.it.hosts;

import org.jspecify.annotations.NullMarked;
