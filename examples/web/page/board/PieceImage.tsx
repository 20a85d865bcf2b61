// One wedge-shaped piece, in the user's style.

import type { Face } from "../library/protocol";
import { settings } from "../state/settings";

const WEDGE = "M50 2 82 19 95 104H5L18 19Z";
const CENTRE = "50 54";

/** As in a real set, the king is the largest and a pawn the smallest. */
function scaleOf(face: Face): number {
  if (face.isRoyal) return 0.98;
  return face.strides.length <= 2 ? 0.87 : 0.93;
}

/** `isTurned` points the piece down the screen. Letters stay upright, to be easy to read. */
export function PieceImage({ face, isTurned = false }: { face: Face; isTurned?: boolean }) {
  const style = settings.value.pieces;
  const turn = isTurned ? 180 : 0;
  const letters = (y: number, size: number) => (
    <text class="letters" x="50" y={y} font-size={size} transform={`rotate(${turn} 50 ${y})`}>
      {face.letters}
    </text>
  );
  const kanji = (y: number, size: number) => (
    <text class="kanji" lang="ja" x="50" y={y} font-size={size / face.symbol.length}>
      {face.symbol}
    </text>
  );
  const westernSize = [54, 42][face.letters.length - 1] ?? 31;
  return (
    <svg
      class={`piece${face.isRed ? " red" : ""}${isTurned ? " turned" : ""}`}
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
