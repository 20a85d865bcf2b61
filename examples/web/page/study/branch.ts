// The one line of a record's tree that is on screen.

import { useCallback, useRef } from "preact/hooks";
import type { Line, Outline, Step } from "../library/protocol";

export type Node = Step & { id: number };

export function nodeAt({ nodes }: Outline, id: number): Node {
  return { ...(nodes[id] ?? nodes[0]), id };
}

/** Tells a node from its siblings. Unlike its id, this stays the same when the record is edited. */
const labelOf = (node?: Node) => node?.played?.usi ?? node?.ending;

/** The nodes from the start to `id`, and on to the end: along `last` if it can, else the main line. */
function branchThrough(outline: Outline, id: number, last: Node[]): Node[] {
  const branch = [];
  for (let at: number | null = id; at !== null; at = nodeAt(outline, at).parent) {
    branch.push(nodeAt(outline, at));
  }
  branch.reverse();
  let isOnLast = branch.every((node, ply) => labelOf(node) === labelOf(last[ply]));
  for (let end = branch.at(-1); end; ) {
    const children: Node[] = end.children.map((it) => nodeAt(outline, it));
    const same = isOnLast && children.find((it) => labelOf(it) === labelOf(last[branch.length]));
    isOnLast = !!same;
    end = same || children[0];
    if (end) branch.push(end);
  }
  return branch;
}

/** The moves that are made on the board, up to the node at `index` of `branch`. */
export function lineTo({ variant, start }: Outline, branch: Node[], index: number): Line {
  const made = ({ played, foul }: Node) => (played && !foul ? [played.usi] : []);
  return { variant, start, moves: branch.slice(0, index + 1).flatMap(made) };
}

/** The branch through the cursor. Stepping back or editing stays with the variation that was on screen. */
export function useBranch(outline: Outline, cursor: number, go: (id: number) => void) {
  const shown = useRef({ outline, branch: [] as Node[] });
  const isCursor = (node: Node) => node.id === cursor;
  if (shown.current.outline !== outline || !shown.current.branch.some(isCursor)) {
    shown.current = { outline, branch: branchThrough(outline, cursor, shown.current.branch) };
  }
  const { branch } = shown.current;
  const step = useCallback((to: number) => go(branch[to]?.id ?? 0), [branch, go]);
  return { branch, at: branch.findIndex(isCursor), step };
}
