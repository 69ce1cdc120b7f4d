// Hides the values of a column that the table's edge cuts through. `Renderer.java:87` would read as `Renderer.java:8`.

import { byId } from "#page/dom.js";

const box = byId("table");

export function markCutColumns() {
  const [names, ...heads] = box.querySelectorAll("th");
  if (!names) return;
  const left = names.getBoundingClientRect().right;
  const right = box.getBoundingClientRect().left + box.clientWidth;
  // All columns are measured before any is changed, so that the table is laid out once.
  const cuts = heads.map(head => {
    const column = head.getBoundingClientRect();
    /** @param {number} edge It may cut through the padding. */
    const isCutBy = edge => column.left < edge - 4 && column.right > edge + 4;
    return column.width <= right - left && (isCutBy(left) || isCutBy(right));
  });
  for (const [i, head] of heads.entries()) {
    if (cuts[i] === head.classList.contains("cut")) continue;
    for (const cell of box.querySelectorAll(`tr > :nth-child(${i + 2})`)) cell.classList.toggle("cut", cuts[i]);
  }
}

box.addEventListener("scroll", markCutColumns);
addEventListener("resize", markCutColumns);
