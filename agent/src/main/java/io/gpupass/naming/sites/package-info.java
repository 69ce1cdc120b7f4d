/**
 * Names a pass after the code that began it. A label, a rule or an object name makes all of this needless.
 *
 * <ol>
 *   <li>The recording thread walks its stack where the pass begins ({@code SiteFinder}).
 *   <li>The submitting thread decides when several stacks are one pass, as before and after a resize
 *       ({@code SiteGroups}), and when one stack is several passes, as in a render graph ({@code SitePasses}).
 *   <li>The agent's own threads work out the texts from all the passes that are known by then ({@code SiteTitles}).
 * </ol>
 *
 * <p>{@code HostObjects} keeps what the host has told the driver about its images, framebuffers and pipelines, their
 * names included. Any host thread that creates, names, destroys or uses such an object enters it.
 */
@NullMarked
package io.gpupass.naming.sites;

import org.jspecify.annotations.NullMarked;
