// A scrolling list of moves that keeps the current one in view.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../library/language";
import type { SpeltMove, Variant } from "../library/protocol";
import { isChessFamily } from "../library/rules";
import { moveText } from "../shell/wording";

/** When `current` changes, scrolls to the item with `aria-current`, or else to the last. */
export function MoveList({ current, children }: { current: unknown; children: ComponentChildren }) {
  const element = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const list = element.current;
    const item = list?.querySelector("[aria-current=true]") ?? list?.lastElementChild;
    // `scrollIntoView` would also scroll the board off a phone's screen.
    if (list && item instanceof HTMLElement && current !== undefined) {
      list.scrollTop = item.offsetTop - list.clientHeight / 2;
    }
  }, [current]);
  return (
    <ol class="moves" aria-label={t("Moves", "指し手")} ref={element}>
      {children}
    </ol>
  );
}

export function MoveName({ move }: { move: SpeltMove }) {
  return (
    <>
      <span class="number">{move.label}</span> <span aria-hidden="true">{moveText(move)}</span>
      <span class="spoken">{move.spoken}</span>
    </>
  );
}

/** The moves of a game, two to a row. */
export function Scoresheet({ variant, moves }: { variant: Variant; moves: SpeltMove[] }) {
  return (
    <div class={isChessFamily(variant) ? "scoresheet paired" : "scoresheet"}>
      <MoveList current={moves.length}>
        {moves.map((move) => (
          <li key={move.number} class={move.color}>
            <MoveName move={move} />
          </li>
        ))}
      </MoveList>
    </div>
  );
}
