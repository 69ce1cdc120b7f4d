/**
 * Names a pass after the code that began it, without walking the stack for every pass.
 *
 * <p>Recording threads enter at {@link io.gpupass.naming.sites.SiteFinder}, the submitting thread at
 * {@link io.gpupass.naming.sites.SitePasses}, and the agent's own threads at
 * {@link io.gpupass.naming.sites.SiteTitles}. It takes four heuristics, all of which a label, a rule or an object name
 * bypasses.
 *
 * <ol>
 *   <li>Which frame names the pass ({@code SiteDepths}). Stacks are compared from the innermost frame outwards. A pass
 *       is named after the first method that sets its stack apart, so a helper that all passes share names none of
 *       them.
 *   <li>When to walk ({@code SiteFinder}, {@code SiteCache}, {@code Walks}). A walk costs microseconds, so each target
 *       remembers the sites of its passes by their first pipeline, and by their order if several share that too. A
 *       target is walked for eight recordings, and for eight more whenever something new appears. The pipeline is known
 *       only at the end of a render pass. If the cache fails there, the stack of the end stands in until the begin has
 *       been seen.
 *   <li>When two stacks are one pass ({@code Sites}). {@code init()} and {@code onResize()} may both call the method
 *       that records a buffer. That method is found by comparing a pass's stack with the stack at the end of the
 *       buffer. Stacks that agree within it are merged when one takes the other's place, and are parted for good once
 *       they have taken turns three times.
 *   <li>When one stack is several passes ({@code Shapes}, {@code Places}). A render graph begins all its passes in one
 *       loop. They are told apart by shape, and then by their order in the frame. At a resize, each new target takes
 *       over the shape of a destroyed one, so the names stay. Where that would make a new name, as under dynamic
 *       resolution, a pass of a similar size takes the place of the one that was due next.
 * </ol>
 */
@NullMarked
package io.gpupass.naming.sites;

import org.jspecify.annotations.NullMarked;
