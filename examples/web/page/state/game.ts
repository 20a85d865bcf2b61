// A game against a person or the computer, as it is stored.

import { type Signal, untracked } from "@preact/signals";
import * as v from "valibot";
import type { Line } from "../library/protocol";
import { ask, startOf } from "../library/rules";
import { Shelf } from "./shelf";
import { Count, stored } from "./stored";

const Color = v.picklist(["black", "white"]);

export const Game = v.object({
  variant: v.string(),
  start: v.string(),
  moves: v.array(v.string()),
  call: v.nullable(
    v.variant("kind", [
      v.object({ kind: v.picklist(["resign", "time"]), loser: Color }),
      v.object({ kind: v.picklist(["draw", "declare"]) }),
    ]),
  ),
  /** The sides that the computer plays. */
  computer: v.array(Color),
  level: v.pipe(Count, v.minValue(1), v.maxValue(6)),
  /** Varies the computer's play, and identifies the game. */
  seed: Count,
  control: v.nullable(v.object({ main: Count, byoyomi: Count, increment: Count })),
  /** The milliseconds that each move took on the clock. */
  times: v.array(v.nullable(Count)),
  /** The milliseconds that the side to move had taken when the game last changed. */
  thinking: Count,
  isPaused: v.optional(v.boolean(), false),
  /** When the first move was made, in milliseconds from 1970. */
  began: v.optional(v.nullable(Count), null),
});
export type Game = v.InferOutput<typeof Game>;

export function newGame({ variant, start, moves }: Line, terms: Partial<Game>): Game {
  return {
    variant,
    start,
    moves,
    call: null,
    computer: ["white"],
    level: 1,
    seed: Math.floor(Math.random() * 2 ** 32),
    control: null,
    times: moves.map(() => null),
    thinking: 0,
    isPaused: false,
    began: null,
    ...terms,
  };
}

export function evenLine(variant = "shogi"): Line {
  return { variant, start: startOf(variant), moves: [] };
}

/** The time taken on move `ply` so far, as it stood at the moment `at`. */
const Tick = v.nullable(v.object({ ply: Count, thinking: Count, at: Count }));
const ticks = new Map<number, Signal<v.InferOutput<typeof Tick>>>();

/** A running clock has its own key, so that a tick in one window cannot undo a move in another. */
export function tickOf({ seed }: Game) {
  const tick = ticks.get(seed) ?? untracked(() => stored(`clock.${seed}`, Tick, null));
  ticks.set(seed, tick);
  return tick;
}

export const games = new Shelf<Game>({
  kind: "game",
  schema: Game,
  blank: newGame(evenLine(), {}),
  check: (it) => ask("view", it),
  onRemove: (it) => {
    tickOf(it).value = null;
  },
});
