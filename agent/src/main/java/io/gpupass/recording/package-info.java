/**
 * What the agent and the commands both know about a recording's file: its path, how it is replaced, and how its bytes
 * are laid out and scrubbed; and the folder that they share under {@code run}. Any thread may enter.
 */
@NullMarked
package io.gpupass.recording;

import org.jspecify.annotations.NullMarked;
