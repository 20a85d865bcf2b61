// Solves the editor's position as a mate problem, and lists its flaws.

import { useState } from "preact/hooks";
import { t } from "../library/language";
import type { AuditReport, Line, SpeltMove } from "../library/protocol";
import { engine } from "../library/thinker";
import { Button, FailureNote } from "../shell/controls";
import { studyDocument } from "../shell/handover";
import { useTask } from "../shell/task";
import { capitalised, moveText } from "../shell/wording";

/** A line may break between moves, but not inside one. */
const inText = (moves: SpeltMove[]) =>
  moves.map((it) => [
    <span key={it} class="move">
      {moveText(it)}
    </span>,
    " ",
  ]);

function verdictOf({ verdict, solution: { length } }: AuditReport): string {
  return {
    sound: t(`Mate in ${length}. The problem is sound.`, `${length}手詰。完全作です。`),
    unsound: t(
      `Mate in ${length}, but the problem is unsound.`,
      `${length}手詰ですが、不完全作です。`,
    ),
    undecided: t(
      `Mate in ${length}. Time ran out before it was proved sound.`,
      `${length}手詰。完全かどうかは時間内に確かめられませんでした。`,
    ),
    noMate: t("There is no mate.", "詰みません（不詰）。"),
    unsolved: t("Time ran out before a mate was found.", "時間内に詰みは見つかりませんでした。"),
  }[verdict];
}

export function Audit({ line }: { line: Line }) {
  const [report, setReport] = useState<AuditReport>();
  const failure = useTask(
    async (signal) => setReport(await engine.ask("audit", line, { signal })),
    [line],
  );
  if (failure) return <FailureNote failure={failure} />;
  if (!report) return <p>{t("Solving, for up to 30 seconds…", "解いています（最長30秒）…")}</p>;
  return (
    <>
      <p class="status">{verdictOf(report)}</p>
      {report.solution.length > 0 && <p class="solution">{inText(report.solution)}</p>}
      <ul class="findings">
        {report.findings.map((it) => (
          <li key={it}>
            <b class={it.isFlaw ? "refusal" : undefined}>{capitalised(it.term)}</b> {it.subject}
            {it.moves[0] && `${it.moves[0].number}.\u00a0`}
            {inText(it.moves)}
          </li>
        ))}
      </ul>
      <p class="quiet">
        {t(
          "By the composers' rules: the defender holds every unused piece, and a futile interposition does not count.",
          "詰将棋の規則に従い、残りの駒はすべて玉方の持ち駒とし、無駄合は数えません。",
        )}
      </p>
      {report.solution.length > 0 && (
        <Button onClick={() => studyDocument(report.document)}>
          {t("Study the solution", "手順を検討する")}
        </Button>
      )}
    </>
  );
}
