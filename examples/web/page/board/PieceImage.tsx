// One piece, in the user's style: a wedge, a chess figure or a xiangqi disc.

import type { Color, Face, Variant } from "../library/protocol";
import { sideOf } from "../shell/wording";
import { settings } from "../state/settings";
import { figureOf } from "./figures";

const WEDGE = "M50 2 82 19 95 104H5L18 19Z";
const CENTRE = "50 54";

type Props = {
  variant: Variant;
  face: Face;
  color?: Color;
  /** Points a wedge down the screen. Letters stay upright, to be easy to read. */
  isTurned?: boolean;
};

export function PieceImage(props: Props) {
  const Shape = { shogi: Wedge, chess: Figure, xiangqi: Disc }[props.variant.look];
  return <Shape {...props} />;
}

/** A small mark in the colour of a side's pieces. */
export function Token({ variant, color }: { variant: Variant; color: Color }) {
  return <i class={`token ${variant.look} ${color}`} />;
}

/** As in a real set, the king is the largest and a pawn the smallest. */
function scaleOf(face: Face): number {
  if (face.isRoyal) return 0.98;
  return face.strides.length <= 2 ? 0.87 : 0.93;
}

function Wedge({ face, isTurned }: Props) {
  const style = settings.value.pieces;
  const [symbol] = face.symbols;
  const turn = isTurned ? 180 : 0;
  const letters = (y: number, size: number) => (
    <text class="letters" x="50" y={y} font-size={size} transform={`rotate(${turn} 50 ${y})`}>
      {face.letters}
    </text>
  );
  const kanji = (y: number, size: number) => (
    <text class="kanji" lang="ja" x="50" y={y} font-size={size / symbol.length}>
      {symbol}
    </text>
  );
  const westernSize = [54, 42][face.letters.length - 1] ?? 31;
  return (
    <svg
      class={`piece wedge${face.isRed ? " red" : ""}${isTurned ? " turned" : ""}`}
      viewBox="0 0 100 108"
      aria-hidden="true"
    >
      <g
        transform={`translate(${CENTRE}) rotate(${turn}) scale(${scaleOf(face)}) translate(-50 -54)`}
      >
        <path class="edge" d={WEDGE} transform={`translate(0 ${isTurned ? -3 : 3})`} />
        <path class="wood" d={WEDGE} />
        {style === "kanji" && kanji(59, 62)}
        {style === "both" && kanji(45, 52)}
        {style === "both" && letters(87, 27)}
        {style === "western" && letters(61, westernSize)}
      </g>
    </svg>
  );
}

/** A piece that was a pawn has a red mark, as it goes back to being one when it is captured. */
function Figure({ face, color = "black" }: Props) {
  return (
    <svg
      class={color === "black" ? "piece figure" : "piece figure dark"}
      viewBox="-25 -26 50 50"
      aria-hidden="true"
    >
      {figureOf(face).map(({ body, lines, place }) => (
        <g key={body} transform={place}>
          <path d={body} />
          {lines && <path class="detail" d={lines} />}
        </g>
      ))}
      {face.isRed && <circle cx="19.5" cy="17" r="3.5" />}
    </svg>
  );
}

function Disc({ face, color = "black" }: Props) {
  const style = settings.value.pieces;
  const character = (y: number, size: number) => (
    <text class="kanji" lang="zh-Hant" y={y} font-size={size}>
      {sideOf(face.symbols, color)}
    </text>
  );
  const letter = (y: number, size: number) => (
    <text y={y} font-size={size}>
      {face.letters}
    </text>
  );
  return (
    <svg
      class={color === "black" ? "piece disc red" : "piece disc"}
      viewBox="-50 -50 100 100"
      aria-hidden="true"
    >
      <circle class="edge" cy="2.5" r="46" />
      <circle class="wood" r="46" />
      <circle class="rim" r="41" />
      {style === "kanji" && character(-2, 56)}
      {style === "both" && character(-12, 47)}
      {style === "both" && letter(26, 25)}
      {style === "western" && letter(0, 52)}
    </svg>
  );
}
