/** A Vulkan program to try the agent on: its command line, frame loop and hitches. The main thread runs it; a shutdown hook only asks it to stop. */
@NullMarked
package io.gpupass.demo;

import org.jspecify.annotations.NullMarked;
