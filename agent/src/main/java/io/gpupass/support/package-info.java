/** What keeps the agent's threads and messages harmless. Any thread may enter. */
@NullMarked
package io.gpupass.support;

import org.jspecify.annotations.NullMarked;
