// Turns touches into a move, by narrowing the list of legal moves that the library gave.

import type { Place, Route, Spot, View } from "../library/protocol";

/** The selected piece and, for a two-step move, the square of its first step. */
export type Selection = { from: Spot; via: Spot | null };

export type Touch =
  | { kind: "select"; selection: Selection | null }
  /** With several routes, the user must choose the piece's face, such as whether to promote. */
  | { kind: "move"; routes: Route[] }
  | { kind: "refuse"; attempt: Selection & { to: Spot } };

/** The squares that can be touched next. */
export function targetsOf(legal: Route[], { from, via }: Selection): Spot[] {
  const own = legal.filter((it) => it.from === from);
  if (via === null) return own.flatMap((it) => [it.via ?? it.to, ...(it.rook ? [it.rook] : [])]);
  return own.filter((it) => (it.via ?? it.to) === via && it.to !== from).map((it) => it.to);
}

/** The moves that take the first step and come back: a pass, or a capture without moving. */
export function returnsOf(legal: Route[], { from, via }: Selection): Route[] {
  return legal.filter((it) => via !== null && it.from === from && it.via === via && it.to === from);
}

export function touch({ legal, board }: View, selection: Selection | null, place: Place): Touch {
  const { spot: to, piece } = place;
  const another: Touch = { kind: "select", selection: piece && { from: to, via: null } };
  if (!selection) return another;

  const { from, via } = selection;
  if (to === from) return { kind: "select", selection: null };
  const own = legal.filter((it) => it.from === from);
  if (via === null && own.some((it) => it.via === to)) {
    return { kind: "select", selection: { from, via: to } };
  }
  // Touching the first step's square again ends the move there.
  const middle = via === to ? null : via;
  const routes = own.filter((it) => it.via === middle && [it.to, it.rook].includes(to));
  if (routes.length > 0) return { kind: "move", routes };
  const isHeld = board.hands.flat().includes(place);
  if (isHeld || piece?.color === board.turn) return another;
  return { kind: "refuse", attempt: { from, via: middle, to } };
}
