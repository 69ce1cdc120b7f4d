/** A GLFW window and its swapchain. Main thread only, but for the timer that ends an X server stall. */
@NullMarked
package io.gpupass.demo.window;

import org.jspecify.annotations.NullMarked;
