// The global names of the page that async-profiler's converter writes, as far as flame.js uses them.

interface Box {
  level: number;
  left: number;
  width: number;
  title: string;
  color: string;
  /** The tooltip's text after the box's time. In a difference it holds the change, such as `, +120`. */
  details: string;
}

declare global {
  /** The boxes of each level from left to right. The first level holds the one box for the whole frame. */
  const levels: Box[][];
  /** The box that is zoomed to. */
  const root: Box;
  const canvas: HTMLCanvasElement;
  const c: CanvasRenderingContext2D;
  /** Flame.java makes this a variable. */
  let canvasWidth: number;
  /** The boxes whose titles match it are marked. */
  let pattern: RegExp | undefined;
  /** The marked boxes that the key N steps through, the index of the current one, and the text of their sum. */
  let nav: Box[];
  let navIndex: number;
  let matchval: string;
  /** Draws the graph. Adds the outermost marked boxes to `marked`, and returns their width. */
  function render(root: Box, marked?: Box[]): number;
  function findFrame(level: Box[], x: number): Box | null;
  /** Asks for a search if it is given true, and ends the search if it is given false. */
  var search: (ask: boolean) => void;
  /** Returns a box's width as text for its tooltip. */
  var samples: (width: number) => string;

  interface Window {
    /** flame.js adds this for the report, which shows the graph in an iframe. */
    follow?: (dark: boolean, pickedPaths: string[][]) => void;
    searchFor?: (text: string) => void;
  }
}

export type { Box };
