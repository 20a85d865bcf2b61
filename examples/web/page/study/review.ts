// Scores every move of a line, on all cores, for the graph and the marks on mistakes.

import { useRef, useState } from "preact/hooks";
import type { Assessment, Line } from "../library/protocol";
import { assistants, type Thinker } from "../library/thinker";
import { useTask } from "../shell/task";

/** A move's assessment, and the moves that have been seen after it. */
type Scored = { assessment?: Assessment; next: Map<string, Scored> };

/** The entry of each move of `line`. What is known stays known when the user changes variation. */
function along(root: Scored, line: Line): Scored[] {
  let at = root;
  const enter = (key: string) => {
    const child = at.next.get(key) ?? { next: new Map() };
    at.next.set(key, child);
    at = child;
    return child;
  };
  enter(`${line.variant} ${line.start}`);
  return line.moves.map(enter);
}

/** Returns an assessment for each move of `line`, or `undefined` for one that is still to come. */
export function useReview(line: Line | null) {
  const root = useRef<Scored>({ next: new Map() }).current;
  const [, setCount] = useState(0);
  const scored = line ? along(root, line) : [];
  const failure = useTask(
    async (signal) => {
      if (!line) return;
      // The workers draw from one iterator, so each move goes to whichever is free.
      const moves = line.moves.entries();
      const work = async (worker: Thinker) => {
        for (const [ply, usi] of moves) {
          const entry = scored[ply];
          if (!entry || entry.assessment) continue;
          const before = { ...line, moves: line.moves.slice(0, ply) };
          entry.assessment = await worker.ask("assess", { line: before, usi }, { signal });
          setCount((it) => it + 1);
        }
      };
      await Promise.all(assistants.map(work));
    },
    [line],
  );
  return { assessments: scored.map((it) => it.assessment), failure };
}
