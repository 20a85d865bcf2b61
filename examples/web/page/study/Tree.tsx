// The move list of a record: one line, with the alternatives beside each move.

import { MoveList, MoveName } from "../board/MoveList";
import type { Outline } from "../library/protocol";
import { moveText } from "../shell/wording";
import { type Node, nodeAt } from "./branch";

type Props = { outline: Outline; branch: Node[]; current: number; onGo(id: number): void };

export function Tree({ outline, branch, current, onGo }: Props) {
  const rivalsOf = ({ id, parent }: Node) => {
    const siblings = parent === null ? [] : nodeAt(outline, parent).children;
    return siblings.filter((it) => it !== id).map((it) => nodeAt(outline, it));
  };
  return (
    <div class="tree">
      <MoveList current={current}>
        {branch.map((node) => (
          <li key={node.id}>
            <button type="button" aria-current={node.id === current} onClick={() => onGo(node.id)}>
              {node.played ? <MoveName move={node.played} /> : (node.ending ?? "Start")}
              {node.foul && <span class="refusal">illegal</span>}
              {node.comment && <span class="note" role="img" aria-label="has a comment" />}
              {node.bookmarks.length > 0 && <span class="quiet">{node.bookmarks.join(", ")}</span>}
              {node.seconds !== null && <span class="quiet time">{node.seconds} s</span>}
            </button>
            {rivalsOf(node).map(({ id, played, ending }) => (
              <button
                type="button"
                class="rival"
                key={id}
                aria-label={`Variation: ${played?.spoken ?? ending}`}
                onClick={() => onGo(id)}
              >
                or {played ? moveText(played) : ending}
              </button>
            ))}
          </li>
        ))}
      </MoveList>
    </div>
  );
}
