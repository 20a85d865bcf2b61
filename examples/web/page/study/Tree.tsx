// The move list of a record: one line, with the alternatives beside each move.

import { MoveList, MoveName } from "../board/MoveList";
import { t } from "../library/language";
import type { Assessment, Outline } from "../library/protocol";
import { moveText } from "../shell/wording";
import { type Node, nodeAt } from "./branch";

type Props = {
  outline: Outline;
  branch: Node[];
  /** One for each move of the branch, where the engine has reached it. */
  assessments: (Assessment | undefined)[];
  current: number;
  onGo(id: number): void;
};

function MistakeMark({ mistake }: { mistake?: Assessment["mistake"] }) {
  return mistake ? (
    <b class="mistake" role="img" aria-label={mistake.name} title={mistake.name}>
      {mistake.mark}
    </b>
  ) : null;
}

export function Tree({ outline, branch, assessments, current, onGo }: Props) {
  const rivalsOf = ({ id, parent }: Node) => {
    const siblings = parent === null ? [] : nodeAt(outline, parent).children;
    return siblings.filter((it) => it !== id).map((it) => nodeAt(outline, it));
  };
  return (
    <div class="tree">
      <MoveList current={current}>
        {branch.map((node, ply) => (
          <li key={node.id}>
            <button type="button" aria-current={node.id === current} onClick={() => onGo(node.id)}>
              {node.played ? (
                <MoveName move={node.played} />
              ) : (
                (node.ending ?? t("Start", "開始局面"))
              )}
              <MistakeMark mistake={assessments[ply - 1]?.mistake} />
              {node.foul && <span class="refusal">{t("illegal", "反則")}</span>}
              {node.comment && (
                <span class="note" role="img" aria-label={t("has a comment", "コメントあり")} />
              )}
              {node.bookmarks.length > 0 && <span class="quiet">{node.bookmarks.join(", ")}</span>}
              {node.seconds !== null && (
                <span class="quiet time">
                  {node.seconds}
                  {t(" s", "秒")}
                </span>
              )}
            </button>
            {rivalsOf(node).map(({ id, played, ending }) => (
              <button
                type="button"
                class="rival"
                key={id}
                aria-label={`${t("Variation", "変化")}: ${played?.spoken ?? ending}`}
                onClick={() => onGo(id)}
              >
                {t("or", "変化")} {played ? moveText(played) : ending}
              </button>
            ))}
          </li>
        ))}
      </MoveList>
    </div>
  );
}
