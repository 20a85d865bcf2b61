// A game against a person or the computer, as it is stored.

import * as v from "valibot";
import type { Line } from "../library/protocol";
import { ask, startOf } from "../library/rules";
import { stored } from "./stored";

export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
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
  seed: Count,
  control: v.nullable(v.object({ main: Count, byoyomi: Count, increment: Count })),
  /** The milliseconds that each move took on the clock. */
  times: v.array(v.nullable(Count)),
  /** The milliseconds that the side to move has taken so far. */
  thinking: Count,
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
    ...terms,
  };
}

export function evenLine(variant = "shogi"): Line {
  return { variant, start: startOf(variant), moves: [] };
}

export const game = stored("game", Game, newGame(evenLine(), {}), (it) => ask("view", it));
