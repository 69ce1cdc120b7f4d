/** Programs whose GPU objects have known sizes, for {@code memory=on}. Each runs on its main thread. */
@NullMarked
package io.gpupass.it.objects;

import org.jspecify.annotations.NullMarked;
