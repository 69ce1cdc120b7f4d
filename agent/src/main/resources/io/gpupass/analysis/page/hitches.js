// The run's hitches, and the later frames in which the host waited for them.

/** @import { Row } from "#page/frames.js" */
/** @import { Hitch } from "#page/run.js" */
import { shortOf } from "#page/format.js";
import { indexOf, rows } from "#page/frames.js";
import { run } from "#page/run.js";

const MAX_LAG_FRAMES = 16;

/** The longest comes first. */
export const hitches = run.hitches.toSorted((a, b) => b.frameMs - a.frameMs || a.frame - b.frame);
const byFrame = new Map(hitches.map(hitch => [hitch.frame, hitch]));

/** @type {Map<Hitch, Row>} */
export const waitByHitch = new Map();
/** @type {Map<number, Hitch>} */
export const hitchByWaitingFrame = new Map();

// With frames in flight, the host waits for a slow GPU frame a few frames later. Only then does the wall clock show it.
for (const hitch of hitches.filter(one => one.cause === "pass" || one.cause === "gpu")) {
  const index = indexOf(hitch.frame);
  const halfMs = (hitch.frameMs - hitch.usualMs) / 2;
  const wait = rows
    .slice(index, index + MAX_LAG_FRAMES + 1)
    .find(
      ({ number, times }) =>
        times.blockedMs >= halfMs &&
        times.frameMs >= hitch.usualMs + halfMs &&
        number <= hitch.frame + MAX_LAG_FRAMES &&
        (number === hitch.frame || !(byFrame.has(number) || hitchByWaitingFrame.has(number))),
    );
  if (wait && wait.number !== hitch.frame) {
    waitByHitch.set(hitch, wait);
    hitchByWaitingFrame.set(wait.number, hitch);
  }
}

/** @param {number} frame */
export const hitchAt = frame => byFrame.get(frame);

/** @param {Hitch} hitch */
export const causeOf = hitch => (hitch.label ? `${hitch.cause} ${shortOf(hitch.label)}` : hitch.cause);
