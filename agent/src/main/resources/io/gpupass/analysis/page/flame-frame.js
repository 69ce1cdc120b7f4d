// The flame graph, which is a page of its own in an iframe.

import { byId, typedById } from "#page/dom.js";
import { required } from "#page/lists.js";
import { run } from "#page/run.js";
import { pieces } from "#page/tree.js";
import { view } from "#page/view.js";

const frame = typedById("flame", HTMLIFrameElement);

/** Gives the graph the report's theme and its picked passes. */
export function updateFlame() {
  const paths = [...view.picked].map(label => required(pieces, label));
  frame.contentWindow?.follow?.(document.documentElement.dataset.theme === "dark", paths);
}

export function loadFlame() {
  if (!run.flame) return;
  let loadedWidth = 0;
  byId("draws").hidden = false;
  frame.srcdoc = run.flame;
  frame.onload = () => {
    loadedWidth = frame.clientWidth;
    updateFlame();
    frame.style.height = `${frame.contentDocument?.body.offsetHeight}px`;
  };
  // The graph measures its width only as it loads.
  addEventListener("resize", () => {
    if (loadedWidth !== 0 && loadedWidth !== frame.clientWidth) frame.contentWindow?.location.reload();
  });
}
