// The outlines of the chess figures. They need no font, and are drawn around the middle of a square.

import type { Face } from "../library/protocol";

/** `lines` are drawn on the body, and `place` is an SVG transform. */
export type Part = { body: string; lines?: string; place?: string };

const FOOT: Part = { body: "M-15 21v-3q0-3 3-3h24q3 0 3 3v3z" };
const CROSS: Part = { body: "M-1.6-23h3.2v3.4h3.4v3.2h-3.4v5h-3.2v-5h-3.4v-3.2h3.4z" };
const CROWN: Part = {
  body: "M0-13q5 1 4.6 7q7-6 12-1.5q5 6-4.6 15.5l-1.5 7h-21l-1.5-7q-9.6-9.5-4.6-15.5q5-4.5 12 1.5q-.4-6 4.6-7z",
  lines: "M4.6-6L0 6L-4.6-6M-10.5 9h21",
};
const QUEEN: Part = {
  body:
    "M-11 15l-1.5-7l-5.5-19l8.5 12l-.5-17l7 15l3-18l3 18l7-15l-.5 17l8.5-12l-5.5 19l-1.5 7z" +
    ["-18-11", "-10-16", "0-18.5", "10-16", "18-11"]
      .map((it) => `M${it}a2.2 2.2 0 1 1 .1 0`)
      .join(""),
  lines: "M-11 9h22",
};
const ROOK: Part = {
  body: "M-11 15l2.5-5v-16l-4.5-4v-9h6v4h4v-4h6v4h4v-4h6v9l-4.5 4v16l2.5 5z",
  lines: "M-7-6h14M-7 10h14",
};
const BISHOP: Part = {
  body: "M-9 15l2.5-7q-6-5-3-12.5q2.5-6.5 9.5-12q7 5.5 9.5 12q3 7.5-3 12.5l2.5 7zM0-16.5a2.8 2.8 0 1 1 .1 0",
  lines: "M0-8v9M-4-4h8M-5.5 8.5h11",
};
const KNIGHT: Part = {
  body: "M-10 15q0-7 7-12q2.5-2.5 2-6q-3 3-7 4l-3.5 4q-6 .5-7-5q5-8 8.5-13l.5-7l5 3.5l3-4.5l2 5q14.5 3 13 31z",
  lines: "M-7.5-9.5l1-1.5M-15 0l.3-.5M4-11q6 6 6 21",
};
const PAWN: Part = {
  body: "M-10 15q1-8 6.5-12l-.5-4h-3.5q0-3 4-4.5a6.5 6.5 0 1 1 7 0q4 1.5 4 4.5h-3.5l-.5 4q5.5 4 6.5 12z",
};
const ELEPHANT: Part = {
  body: "M-7 15l1-11q-3 0-5-2q-1 7-3 10q-3 3-7 0l1-3q3 1 3-3l.5-12q1-10 11.5-10q5-3 12-1q9 3 8 13q-1 6-4 9l1 10z",
  lines: "M-9.5-7.5l.3-.5M-1-11q-2 9 3 14q6 1 9-4",
};
const DOME: Part = {
  body: "M-10 15l2-9q-7-4-5-10q2-5 13-11q11 6 13 11q2 6-5 10l2 9zM0-15a2.6 2.6 0 1 1 .1 0",
  lines: "M-7 7h14M-4-7l8 8M4-7l-8 8",
};
const TURBAN: Part = {
  body: "M-10 15l2-8q-8-2-8-10t12-9l4-6l4 6q12 1 12 9t-8 10l2 8z",
  lines: "M-7 7.5h14M-14-5q12 1 21 10M14-5q-8 1-14 4.5M-6-11q7 2 12 7",
};

/** A piece that moves as two others do shows both. */
const behindKnight = (other: Part): Part[] => [
  { ...other, place: "translate(8.5 .8) scale(.82 .95)" },
  { ...KNIGHT, place: "translate(-5.5 3) scale(.8)" },
  { ...FOOT, place: "scale(1.25 1)" },
];

/** By the pieces' English names. */
const FIGURES: Record<string, Part[]> = {
  king: [CROSS, CROWN, FOOT],
  queen: [QUEEN, FOOT],
  rook: [ROOK, FOOT],
  bishop: [BISHOP, FOOT],
  courier: [BISHOP, FOOT],
  knight: [KNIGHT, FOOT],
  archbishop: behindKnight(BISHOP),
  chancellor: behindKnight(ROOK),
  commoner: [CROWN, FOOT],
  man: [CROWN, FOOT],
  elephant: [ELEPHANT, FOOT],
  ferz: [DOME, FOOT],
  wazir: [TURBAN, FOOT],
};
const ROYAL_KNIGHT = [
  { ...CROSS, place: "translate(4 0)" },
  { ...KNIGHT, place: "translate(0 2) scale(.95 .87)" },
  FOOT,
];

/** The parts of a figure, from back to front. */
export function figureOf({ english, isRoyal, strides }: Face): Part[] {
  if (isRoyal && strides.every((it) => it.gait === "jump")) return ROYAL_KNIGHT;
  return FIGURES[english.replace("promoted ", "")] ?? [PAWN, FOOT];
}
