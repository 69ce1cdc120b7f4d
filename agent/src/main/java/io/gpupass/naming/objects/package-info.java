/**
 * What the host has told the driver about its images, framebuffers and pipelines, their names included.
 *
 * <p>Any host thread that creates, names, destroys or uses such an object enters it.
 */
@NullMarked
package io.gpupass.naming.objects;

import org.jspecify.annotations.NullMarked;
