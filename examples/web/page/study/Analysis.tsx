// The engine's best lines in the position on the board, as it finds them.

import { useState } from "preact/hooks";
import { t } from "../library/language";
import type { Line, SearchReport, Variant } from "../library/protocol";
import { searchTogether } from "../library/team";
import { engine, engines } from "../library/thinker";
import { useTask } from "../shell/task";
import { moveText } from "../shell/wording";

const LINES = 3;
const MOVES_SHOWN = 8;
/** A short search comes first, so that stepping through a game seldom has to stop a worker. */
const FIRST_MILLIS = 250;
/** Before each of these searches, the moves are shared out again by their latest scores. */
const LATER_MILLIS = [1000, 4000, 25_000];

/** Analyses the last position of `line`, if there is a line. */
export function useAnalysis(line: Line | null) {
  const [latest, setLatest] = useState<{ line: Line; report: SearchReport }>();
  const failure = useTask(
    async (signal) => {
      if (!line) return;
      let shown: SearchReport | undefined;
      let earlierNodes = 0;
      const onProgress = (found: SearchReport) => {
        const deepest = shown && shown.depth > found.depth ? shown : found;
        shown = { ...deepest, nodes: earlierNodes + found.nodes };
        setLatest({ line, report: shown });
      };
      const [task, listener] = [
        { line, lines: LINES },
        { signal, onProgress },
      ];
      let found = await engine.ask("think", { ...task, millis: FIRST_MILLIS }, listener);
      onProgress(found);
      for (const millis of LATER_MILLIS) {
        earlierNodes += found.nodes;
        found = await searchTogether(engines, { ...task, millis }, found, listener);
      }
    },
    [line],
  );
  return { report: latest?.line === line ? latest.report : undefined, failure };
}

type Props = { variant: Variant; report?: SearchReport; onPlay?(usi: string): void };

export function BestLines({ variant, report, onPlay }: Props) {
  const [side] = variant.sides;
  const nodes = report?.nodes.toLocaleString("en");
  return (
    <div class="best-lines">
      <p class="quiet">
        {report
          ? t(
              `Depth ${report.depth} · ${nodes} nodes · plus is good for ${side}`,
              `深さ ${report.depth} · ${nodes} 局面 · プラスは${side}有利`,
            )
          : t("Thinking…", "考えています…")}
      </p>
      {report?.declares && (
        <p>{t("Declaring an entering king wins at once.", "入玉宣言で勝ちになります。")}</p>
      )}
      <ol aria-label={t("Best lines", "候補手")}>
        {report?.lines.slice(0, LINES).map(({ score, moves }) => (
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
