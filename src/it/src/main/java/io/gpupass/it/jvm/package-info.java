/** Host programs for unusual JVMs, class loaders and drivers. Each runs on its main thread unless it says otherwise. */
@NullMarked
package io.gpupass.it.jvm;

import org.jspecify.annotations.NullMarked;
