// The board between the two players' seats. It draws what it is given and reports what is touched.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../library/language";
import type { Board, Color, Place, SpeltMove, Spot, Variant } from "../library/protocol";
import { faceOf } from "../library/rules";
import { Button, Icon, ignoreHeldKey } from "../shell/controls";
import { screen } from "../shell/route";
import { faceName, opponentOf, sideName, sideOf, squareName } from "../shell/wording";
import { rotated, setRotation } from "../state/settings";
import { enterBoard, followArrow } from "./arrows";
import { useDrag } from "./drag";
import { Grid } from "./Grid";
import { PieceImage, Token } from "./PieceImage";

/** Each mark's class, and what a screen reader says for it. */
const MARKS = {
  selected: ["selected", "選択中"],
  target: ["legal move", "動けるマス"],
  last: ["last move", "直前の手"],
  checked: ["in check", "王手"],
  hinted: ["suggested", "おすすめ"],
} as const;
export type Marks = Partial<Record<keyof typeof MARKS, (Spot | null | undefined)[]>>;
export type Seat = { name?: string | null; clock?: ComponentChildren };

type Props = {
  variant: Variant;
  board: Board;
  marks: Marks;
  /** The side shown at the bottom until the user rotates the board. */
  home: Color;
  caption: ComponentChildren;
  seat?: (color: Color) => Seat;
  showsEmptyHands?: boolean;
  /** A move whose piece slides into place. */
  arriving?: SpeltMove;
  isMovable(place: Place): boolean;
  onTouch(place: Place): void;
  onLift(place: Place): void;
  /** The end of a drag. By default it counts as a touch. */
  onDrop?(place: Place): void;
  onCancel(): void;
  onExplain(place: Place): void;
};

export function placeAt(board: Board, spot: Spot | undefined): Place | undefined {
  return [...board.rows, ...board.hands].flat().find((it) => it.spot === spot);
}

export function pieceName(variant: Variant, { piece }: Place): string {
  if (!piece) return t("empty", "空き");
  const name = faceName(variant, faceOf(variant, piece.kind), piece.color);
  return sideName(variant, piece.color) + t(" ", "の") + name;
}

export function Table(props: Props) {
  const { variant, board, marks, arriving } = props;
  const isRotated = rotated.value.includes(screen.value);
  const [focused, setFocused] = useState<Spot>();
  const withPlace = (act: (place: Place) => void) => (spot: Spot) => {
    const place = placeAt(board, spot);
    if (place) act(place);
  };
  const { drag, handlers, endsDrag } = useDrag(
    withPlace(props.onLift),
    withPlace(props.onDrop ?? props.onTouch),
  );

  useEffect(() => {
    addEventListener("keydown", enterBoard);
    return () => removeEventListener("keydown", enterBoard);
  }, []);

  const bottom = isRotated ? opponentOf(props.home) : props.home;
  const rows = bottom === "black" ? board.rows : board.rows.map((it) => it.toReversed()).reverse();
  const squares = rows.flat().map((it) => it.spot);
  const middleOfHomeRow = squares.at(-Math.ceil(variant.files / 2));
  const tabStop = focused && squares.includes(focused) ? focused : middleOfHomeRow;

  const image = ({ piece }: Place) =>
    piece && (
      <PieceImage
        variant={variant}
        face={faceOf(variant, piece.kind)}
        color={piece.color}
        isTurned={piece.color !== bottom}
      />
    );

  const slide = (to: Spot) => {
    const [start, end] = [squares.indexOf(arriving?.from ?? ""), squares.indexOf(to)];
    if (arriving?.to !== to || start < 0) return undefined;
    const row = (index: number) => Math.floor(index / variant.files);
    return { "--x": (start % variant.files) - (end % variant.files), "--y": row(start) - row(end) };
  };

  const button = (place: Place) => {
    const { spot, piece, count } = place;
    const isHeld = !squares.includes(spot);
    const own = Object.entries(MARKS).filter(([it]) => marks[it as keyof Marks]?.includes(spot));
    const states = { movable: props.isMovable(place), lifted: drag?.from === spot, none: !count };
    const classes = [...own, ...Object.entries(states).filter(([, holds]) => holds)];
    const name = pieceName(variant, place);
    const label = [
      isHeld
        ? t(`${name}, ${count} in hand`, `${name}、持ち駒${count}枚`)
        : `${squareName(variant, spot)}, ${name}`,
    ];
    const explain = (event: Event) => {
      event.preventDefault();
      if (piece && !drag) props.onExplain(place);
    };
    const sliding = slide(spot);
    return (
      <button
        type="button"
        key={spot}
        class={["spot", ...classes.map(([it]) => it)].join(" ")}
        data-spot={spot}
        aria-label={[
          ...label,
          ...own.map(([, [english, japanese]]) => t<string>(english, japanese)),
        ].join(", ")}
        tabIndex={isHeld || spot === tabStop ? 0 : -1}
        onFocus={() => isHeld || setFocused(spot)}
        onClick={(click) => endsDrag(click) || props.onTouch(place)}
        onContextMenu={explain}
        onKeyDown={(event) => (event.key === "?" ? explain(event) : ignoreHeldKey(event))}
      >
        <span key={sliding && arriving?.number} class={sliding && "arriving"} style={sliding}>
          {image(place)}
        </span>
        {isHeld && count > 1 && <b class="count">{count}</b>}
      </button>
    );
  };

  const seat = (color: Color) => {
    const { name, clock } = props.seat?.(color) ?? {};
    const hand = sideOf(board.hands, color).filter((it) => it.count > 0 || props.showsEmptyHands);
    return (
      <section
        class={`seat ${color === bottom ? "near" : "far"}${board.turn === color ? " to-move" : ""}`}
        aria-label={sideName(variant, color)}
      >
        <div class="player">
          <b>
            <Token variant={variant} color={color} />
            {sideName(variant, color)}
          </b>
          {name && <span title={name}>{name}</span>}
        </div>
        <div
          class={variant.hasDrops ? "hand" : "hand absent"}
          data-row
          data-empty={t("No pieces in hand", "持ち駒なし")}
        >
          {hand.map(button)}
        </div>
        {clock}
      </section>
    );
  };

  const onKeyDown = (event: KeyboardEvent) =>
    event.key === "Escape" ? props.onCancel() : followArrow(event);
  const lifted = placeAt(board, drag?.from);
  return (
    <div
      class={`table ${variant.look}`}
      style={{ "--files": variant.files, "--ranks": variant.ranks }}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only listens for the buttons in it */}
      <div class="playing-area" onKeyDown={onKeyDown} {...handlers}>
        {seat(opponentOf(bottom))}
        <Grid variant={variant} rows={rows} square={button} />
        {seat(bottom)}
      </div>
      <div class="caption">
        <p aria-live="polite">{props.caption}</p>
        <Button
          label={t("Rotate the board", "盤を反転")}
          onClick={() => setRotation(screen.value, isRotated ? "usual" : "turned")}
        >
          <Icon name="rotate" />
        </Button>
      </div>
      {drag && lifted && (
        <div
          class="ghost"
          style={{ left: `${drag.x}px`, top: `${drag.y}px`, width: `${drag.width}px` }}
        >
          {image(lifted)}
        </div>
      )}
    </div>
  );
}
