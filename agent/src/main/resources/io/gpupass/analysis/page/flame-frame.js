// The flame graph, and the buttons that choose its kind. Each kind is a page of its own in one iframe.

import { button, byId, element, typedById } from "#page/dom.js";
import { required } from "#page/lists.js";
import { go } from "#page/navigate.js";
import { run } from "#page/run.js";
import { state } from "#page/state.js";
import { pieces } from "#page/tree.js";
import { view } from "#page/view.js";

const frame = () => typedById("flame", HTMLIFrameElement);

/** Gives the graph the report's theme and its picked passes. */
export function updateFlame() {
  const paths = [...view.picked].map(label => required(pieces, label));
  frame().contentWindow?.follow?.(document.documentElement.dataset.theme === "dark", paths);
}

export const searchFlame = () => frame().contentWindow?.searchFor?.(state.box);

function onLoad() {
  const panel = byId("flame-panel");
  const body = frame().contentDocument?.body;
  if (!body) return;
  // A graph may be taller than the one before. If that was wholly in view, so is this one.
  const { top, bottom } = panel.getBoundingClientRect();
  const fitHeight = () => {
    frame().style.height = `${body.offsetHeight}px`;
  };
  updateFlame();
  searchFlame();
  fitHeight();
  frame().contentWindow?.addEventListener("resize", fitHeight);
  if (scrollY > 0 && top >= 0 && bottom <= innerHeight + 1) panel.scrollIntoView({ block: "nearest" });
}

export function showFlame() {
  const shown = run.flames.find(({ kind }) => kind === state.flame) ?? run.flames[0];
  byId("flame-kinds").replaceChildren(
    ...run.flames.map(({ kind, html }) =>
      button(
        `flame ${kind}`,
        {
          className: html ? "" : "quiet",
          ariaPressed: String(kind === shown.kind),
          onclick: () => go({ flame: kind, box: "" }),
        },
        kind,
      ),
    ),
  );
  byId("flame-note").textContent = shown.note;
  // Loading another page into the same iframe would be a step in the browser's history.
  const { title, offsetHeight } = frame();
  const next = element("iframe", {
    id: "flame",
    title,
    scrolling: "no",
    srcdoc: shown.html,
    hidden: !shown.html,
    onload: onLoad,
  });
  next.height = String(offsetHeight);
  frame().replaceWith(next);
}
