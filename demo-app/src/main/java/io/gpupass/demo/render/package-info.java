/** The scene and the passes that draw it. Main thread only. */
@NullMarked
package io.gpupass.demo.render;

import org.jspecify.annotations.NullMarked;
