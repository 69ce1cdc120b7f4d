// The run's hitches, and the later frames in which the host waited for them.

/** @import { Hitch } from "#page/run.js" */
import { shortOf } from "#page/format.js";
import { run } from "#page/run.js";

/** The longest comes first. */
export const hitches = run.hitches.toSorted((a, b) => b.frameMs - a.frameMs || a.frame - b.frame);
const byFrame = new Map(hitches.map(hitch => [hitch.frame, hitch]));

/** Maps the number of a frame in which the host waited to the hitch that it waited for. */
export const hitchByWaitingFrame = new Map(hitches.map(hitch => [hitch.wait?.frame, hitch]));

/** @param {number} frame */
export const hitchAt = frame => byFrame.get(frame);

/** @param {Hitch} hitch */
export const causeOf = hitch => (hitch.label ? `${hitch.cause} ${shortOf(hitch.label)}` : hitch.cause);
