// Light or dark. The page follows the system until the reader chooses, and the tab remembers that choice.

import { byId } from "#page/dom.js";

const KEY = "gpupass-theme";
const { dataset } = document.documentElement;

/** Returns nothing where the browser's settings forbid storage. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

/** @param {() => void} redraw Draws again what a style sheet cannot reach. */
export function startTheme(redraw) {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  /** @param {string | null | undefined} chosen */
  const show = chosen => {
    dataset.theme = chosen ?? (prefersDark.matches ? "dark" : "light");
    redraw();
  };
  show(storage()?.getItem(KEY));
  prefersDark.addEventListener("change", () => show(storage()?.getItem(KEY)));
  byId("theme").onclick = () => {
    const chosen = dataset.theme === "dark" ? "light" : "dark";
    storage()?.setItem(KEY, chosen);
    show(chosen);
  };
}
