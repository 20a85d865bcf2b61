// The one line of a record's tree that is on screen.

import { useCallback, useRef } from "preact/hooks";
import type { Line, Outline, Step } from "../library/protocol";

export type Node = Step & { id: number };

export function nodeAt({ nodes }: Outline, id: number): Node {
  return { ...(nodes[id] ?? nodes[0]), id };
}

/** The nodes from the start to `id`, and on to the end of its line. */
function branchThrough(outline: Outline, id: number): Node[] {
  const follow = (next: (node: Node) => number | null | undefined) => {
    const nodes = [];
    for (let at = next(nodeAt(outline, id)); at != null; at = next(nodeAt(outline, at))) {
      nodes.push(nodeAt(outline, at));
    }
    return nodes;
  };
  const before = follow((it) => it.parent).reverse();
  return [...before, nodeAt(outline, id), ...follow((it) => it.children[0])];
}

/** The moves that are made on the board, up to the node at `index` of `branch`. */
export function lineTo({ variant, start }: Outline, branch: Node[], index: number): Line {
  const made = ({ played, foul }: Node) => (played && !foul ? [played.usi] : []);
  return { variant, start, moves: branch.slice(0, index + 1).flatMap(made) };
}

/** The branch through the cursor. Stepping back stays with the variation that was on screen. */
export function useBranch(outline: Outline, cursor: number, go: (id: number) => void) {
  const shown = useRef({ outline, branch: [] as Node[] });
  const isCursor = (node: Node) => node.id === cursor;
  if (shown.current.outline !== outline || !shown.current.branch.some(isCursor)) {
    shown.current = { outline, branch: branchThrough(outline, cursor) };
  }
  const { branch } = shown.current;
  const step = useCallback((to: number) => go(branch[to]?.id ?? 0), [branch, go]);
  return { branch, at: branch.findIndex(isCursor), step };
}
