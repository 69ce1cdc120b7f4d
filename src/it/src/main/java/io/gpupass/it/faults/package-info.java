/** Programs in which one fault can be planted. Each draws on its main thread. */
@NullMarked
package io.gpupass.it.faults;

import org.jspecify.annotations.NullMarked;
