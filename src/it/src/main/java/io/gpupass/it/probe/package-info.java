/** How a host program talks to the test that forked it, with the JDK alone. Any thread may enter. */
@NullMarked
package io.gpupass.it.probe;

import org.jspecify.annotations.NullMarked;
