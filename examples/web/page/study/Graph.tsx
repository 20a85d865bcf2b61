// The score after each move of a line, filled in as the engine gets to it.

import { useState } from "preact/hooks";
import type { Line } from "../library/protocol";
import { assistant } from "../library/thinker";
import { useTask } from "../shell/task";

const NODES = 10_000;

/** `leads[n]` is Black's lead after `n` moves of `line`. */
type Scores = { line: Line; leads: number[] };

/** The leads that still apply to `line`, which may have branched off from the scored line. */
function leadsFor(line: Line, { line: old, leads }: Scores): number[] {
  if (old.variant !== line.variant || old.start !== line.start) return [];
  const fork = line.moves.findIndex((move, index) => move !== old.moves[index]);
  return leads.slice(0, (fork < 0 ? line.moves.length : fork) + 1);
}

type Props = { line: Line; at: number; onStep(to: number): void };

export function Graph({ line, at, onStep }: Props) {
  const [scores, setScores] = useState<Scores>({ line, leads: [] });
  const leads = leadsFor(line, scores);
  useTask(
    async (signal) => {
      for (let known = leads; known.length <= line.moves.length; ) {
        const soFar = { ...line, moves: line.moves.slice(0, known.length) };
        const { lines } = await assistant.ask("think", { line: soFar, nodes: NODES }, { signal });
        known = [...known, lines[0]?.lead ?? 0];
        setScores({ line, leads: known });
      }
    },
    [JSON.stringify(line)],
  );

  const width = Math.max(1, line.moves.length);
  const points = leads.map((lead, index) => `${index},${-lead}`).join(" ");
  return (
    <div class="graph">
      <svg viewBox={`0 -1.05 ${width} 2.1`} preserveAspectRatio="none" role="img">
        <title>{`Score graph: ${leads.length} of ${line.moves.length + 1} positions`}</title>
        <polygon points={`0,0 ${points} ${Math.max(0, leads.length - 1)},0`} />
        <path class="axis" d={`M0 0H${width}`} />
        <polyline points={points} />
        <path class="cursor" d={`M${Math.min(at, width)} -2V2`} />
      </svg>
      <span>Black ahead</span>
      <span>White ahead</span>
      <input
        type="range"
        aria-label="Move in the graph"
        max={line.moves.length}
        value={at}
        onInput={(event) => onStep(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
