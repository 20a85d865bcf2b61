// A table on which the user makes moves: selection, prompts, and the reason for a refusal.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../library/language";
import type { Color, Line, Place, Route, View } from "../library/protocol";
import { ask, variantNamed } from "../library/rules";
import { sentence, squareName } from "../shell/wording";
import { FaceChoice } from "./FaceChoice";
import { explainPiece } from "./PieceCard";
import { returnsOf, type Selection, targetsOf, touch } from "./selection";
import { playClick } from "./sound";
import { pieceName, placeAt, type Seat, Table } from "./Table";

type Props = {
  line: Line;
  view: View;
  home: Color;
  seat?: (color: Color) => Seat;
  /** When set, the user can inspect pieces but not move them. */
  isLocked: boolean;
  hint?: Partial<Route> | null;
  onMove(usi: string): void;
};

/** The part of a move entered so far in `view`. It is discarded when the position changes. */
type Input = { view: View; selection?: Selection | null; choice?: Route[]; refusal?: string };

export function MoveInput({ line, view, home, seat, isLocked, hint, onMove }: Props) {
  const variant = variantNamed(line.variant);
  const [input, setInput] = useState<Input>({ view });
  const { selection = null, choice, refusal } = input.view === view ? input : ({} as Input);
  const ownMove = useRef<string>(undefined);
  const last = view.moves.at(-1);

  const plies = useRef(view.moves.length);
  const hasAdvanced = useMemo(() => view.moves.length > plies.current, [view]);
  useLayoutEffect(() => {
    plies.current = view.moves.length;
    if (hasAdvanced) playClick();
  }, [view, hasAdvanced]);

  const isMovable = (place?: Place) =>
    !isLocked && !view.outcome && place?.piece?.color === view.board.turn;
  const touched = placeAt(view.board, selection?.from);
  const moving = isMovable(touched) ? selection : null;

  const cancel = () => setInput({ view });
  const play = ({ usi }: Route) => {
    cancel();
    ownMove.current = usi;
    onMove(usi);
  };
  const choose = (routes: Route[]) => {
    const [only, ...others] = routes;
    if (only && others.length === 0) play(only);
    else setInput({ view, selection, choice: routes });
  };
  const explain = ({ spot, piece }: Place) =>
    piece && explainPiece(variant, piece.kind, view.borrowed.find(([it]) => it === spot)?.[1]);
  const onTouch = (place: Place) => {
    const result = touch(view, moving, place);
    if (result.kind === "select") return setInput({ view, selection: result.selection });
    if (result.kind === "refuse") {
      return setInput({ view, refusal: ask("why", { line, ...result.attempt }) ?? undefined });
    }
    choose(result.routes);
  };

  const secondStep = (via: string, returns: Route[]) => (
    <>
      {t(
        `Choose the second step, or ${via} to stop.`,
        `二歩目を選ぶか、${squareName(variant, via)}で止まります。`,
      )}{" "}
      {returns.length > 0 && (
        <button type="button" class="link" onClick={() => choose(returns)}>
          {placeAt(view.board, via)?.piece
            ? t("Capture and step back", "居喰い")
            : t("Pass the turn", "じっと（パス）")}
        </button>
      )}
    </>
  );
  const caption = () => {
    if (refusal) return <span class="refusal">{sentence(refusal)}</span>;
    if (moving?.via) return secondStep(moving.via, returnsOf(view.legal, moving));
    if (!touched?.piece) {
      return (
        <span class="quiet">
          {t("Touch any piece to see what it is.", "駒に触れると名前が出ます。")}
        </span>
      );
    }
    return (
      <>
        {sentence(pieceName(variant, touched))}{" "}
        <button type="button" class="link" onClick={() => explain(touched)}>
          {t("How does it move?", "動き方を見る")}
        </button>
      </>
    );
  };

  return (
    <>
      <Table
        variant={variant}
        board={view.board}
        home={home}
        seat={seat}
        caption={caption()}
        marks={{
          selected: [selection?.from, selection?.via],
          target: moving ? targetsOf(view.legal, moving) : [],
          last: last?.from.startsWith("*") ? [last.to] : [last?.from, last?.via, last?.to],
          checked: view.checked,
          hinted: [hint?.from, hint?.via, hint?.to],
        }}
        arriving={hasAdvanced && last?.usi !== ownMove.current ? last : undefined}
        isMovable={isMovable}
        onTouch={onTouch}
        onLift={({ spot }) => setInput({ view, selection: { from: spot, via: null } })}
        onCancel={cancel}
        onExplain={explain}
      />
      <p class="spoken" aria-live="polite">
        {last?.spoken}
      </p>
      {choice && moving && (
        <FaceChoice
          variant={variant}
          color={view.board.turn}
          routes={choice}
          onChoose={play}
          onCancel={cancel}
        />
      )}
    </>
  );
}
