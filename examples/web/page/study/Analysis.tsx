// The engine's best lines in the position on the board, as it finds them.

import { useState } from "preact/hooks";
import type { Line, SearchReport } from "../library/protocol";
import { engine } from "../library/thinker";
import { useTask } from "../shell/task";
import { moveText } from "../shell/wording";

const LINES = 3;
const MOVES_SHOWN = 8;
/** Short searches come first, so that stepping through a game seldom has to stop a worker. */
const SEARCH_MILLIS = [250, 1000, 30_000];

/** Analyses the last position of `line`, if there is a line. */
export function useAnalysis(line: Line | null): SearchReport | undefined {
  const [latest, setLatest] = useState<{ line: Line; report: SearchReport }>();
  useTask(
    async (signal) => {
      if (!line) return;
      let shown: SearchReport | undefined;
      let earlierNodes = 0;
      const onProgress = (found: SearchReport) => {
        const deepest = shown && shown.depth > found.depth ? shown : found;
        shown = { ...deepest, nodes: earlierNodes + found.nodes };
        setLatest({ line, report: shown });
      };
      for (const millis of SEARCH_MILLIS) {
        const found = await engine.ask(
          "think",
          { line, lines: LINES, millis },
          { signal, onProgress },
        );
        onProgress(found);
        earlierNodes += found.nodes;
      }
    },
    [line],
  );
  return latest?.line === line ? latest.report : undefined;
}

export function BestLines({
  report,
  onPlay,
}: {
  report?: SearchReport;
  onPlay?(usi: string): void;
}) {
  return (
    <div class="best-lines">
      <p class="quiet">
        {report
          ? `Depth ${report.depth} · ${report.nodes.toLocaleString("en")} nodes · plus is good for Black`
          : "Thinking…"}
      </p>
      {report?.declares && <p>Declaring an entering king wins at once.</p>}
      <ol aria-label="Best lines">
        {report?.lines.map(({ score, moves }) => (
          <li key={moves[0]?.usi}>
            <button
              type="button"
              disabled={!onPlay || moves.length === 0}
              onClick={() => moves[0] && onPlay?.(moves[0].usi)}
            >
              <b>{score}</b> {moves.slice(0, MOVES_SHOWN).map(moveText).join(" ")}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
