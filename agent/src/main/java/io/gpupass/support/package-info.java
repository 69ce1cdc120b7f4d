/** What keeps the agent's threads and messages harmless, for every package but {@code boot}. Any thread may enter. */
@NullMarked
package io.gpupass.support;

import org.jspecify.annotations.NullMarked;
