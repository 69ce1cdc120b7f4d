// The list of hitches, longest first.

/** @import { Timing } from "#page/navigate.js" */
/** @import { Hitch } from "#page/run.js" */
import { button, buttonById, byId, element, reveal } from "#page/dom.js";
import { count, ms, nameOf } from "#page/format.js";
import { rows } from "#page/frames.js";
import { causeOf, hitches } from "#page/hitches.js";
import { frameAt, go } from "#page/navigate.js";
import { nodes } from "#page/tree.js";
import { isHitchInZoom, view } from "#page/view.js";

const ROWS_AT_ONCE = 200;

/** Returns the chosen frame's index in the list, or -1 if it is no hitch. */
const chosenIndex = () => hitches.findIndex(hitch => hitch.frame === rows[view.index].number);

/**
 * @param {Hitch} hitch
 * @param {Timing} [timing]
 */
const visit = (hitch, timing) =>
  go({ ...frameAt(hitch.frame), pass: nodes.has(hitch.label) ? hitch.label : "" }, timing);

/**
 * @param {number} by
 * @param {Timing} [timing]
 */
export function stepToHitch(by, timing) {
  const hitch = hitches[chosenIndex() + by];
  if (hitch) visit(hitch, timing);
}

/** @type {(hitch: Hitch | undefined, text: string) => HTMLElement[]} */
const moreButton = (hitch, text) =>
  hitch ? [button(text, { className: "more", onclick: () => visit(hitch) }, text)] : [];

export function showHitchList() {
  const at = chosenIndex();
  const start = Math.max(0, at - (at % ROWS_AT_ONCE));
  const end = Math.min(hitches.length, start + ROWS_AT_ONCE);
  const buttons = hitches.slice(start, end).map(hitch =>
    button(
      `hitch ${hitch.frame}`,
      {
        className: isHitchInZoom(hitch) ? "hitch" : "hitch outside",
        ariaCurrent: String(hitch === hitches[at]),
        onclick: () => visit(hitch),
      },
      element("span", {}, `#${hitch.frame}`),
      element("span", {}, `${ms(hitch.frameMs)} ms`),
      nameOf(hitch.label || hitch.cause, causeOf(hitch)),
    ),
  );
  byId("hitch-list").hidden = hitches.length === 0;
  byId("hitches").replaceChildren(
    ...moreButton(hitches[start - 1], `${count(start)} longer`),
    ...buttons,
    ...moreButton(hitches[end], `${count(hitches.length - end)} shorter`),
  );
  reveal("hitches", "[aria-current=true]");
  byId("hitch-place").textContent = `${at < 0 ? "" : `${count(at + 1)} of `}${count(hitches.length)}, longest first`;
  buttonById("previous-hitch").disabled = at <= 0;
  buttonById("next-hitch").disabled = at === hitches.length - 1;
}
