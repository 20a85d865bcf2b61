// Runs a stored game: the clock, the computer's turns, and what the players can do.

import { type Signal, signal } from "@preact/signals";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Call, Line } from "../library/protocol";
import { ask } from "../library/rules";
import { engine } from "../library/thinker";
import { pause, useTask } from "../shell/task";
import { sideOf } from "../shell/wording";
import type { Game } from "../state/game";

const TICK_MILLIS = 250;
/** The computer's time limit for a move. Lower levels have node limits and stop far sooner. */
const THINKING_MILLIS = 2000;
/** A reply that came at once would be hard to follow. */
const REPLY_MILLIS = 450;
/** With less than this on its clock, the computer does not wait to reply. */
const HURRY_MILLIS = 10_000;

const isHidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  isHidden.value = document.hidden;
});

export type Match = ReturnType<typeof useMatch>;

/** The game runs only while it is on screen. */
export function useMatch<G extends Game>(slot: Signal<G>) {
  const game = slot.value;
  const { variant, start, moves, call, computer } = game;
  const line: Line = useMemo(
    () => ({ variant, start, moves, call }),
    [variant, start, moves, call],
  );
  const view = useMemo(() => ask("view", line), [line]);
  const turn = view.board.turn;
  const isComputersTurn = computer.includes(turn);
  // The seed identifies the game.
  const [pausedSeed, setPausedSeed] = useState<number>();
  const isPaused = pausedSeed === game.seed;
  const isRunning = !view.outcome && !isPaused && !isHidden.value;

  /** Does nothing if the game has changed since this render. */
  const change = (fields: Partial<Game>) => {
    const now = slot.peek();
    if (now.moves === moves && now.call === call) slot.value = { ...now, ...fields };
  };
  const read = ({ control, times, thinking }: Game) =>
    control && ask("clock", { control, turn, times, thinking });

  const lastTick = useRef(0);
  const tick = () => {
    if (!game.control || !isRunning) return;
    const millis = Math.floor(performance.now() - lastTick.current);
    lastTick.current += millis;
    change({ thinking: slot.peek().thinking + millis });
    const loser = read(slot.peek())?.flagged;
    if (loser) change({ call: { kind: "time", loser } });
  };
  useTask(
    async (signal) => {
      lastTick.current = performance.now();
      while (game.control && isRunning) await pause(TICK_MILLIS, signal).then(tick);
    },
    [line, isRunning],
  );

  const play = (usi: string) => {
    tick();
    const time = game.control ? slot.peek().thinking : null;
    change({ moves: [...moves, usi], times: [...game.times, time], thinking: 0 });
  };
  /** Applies even if the computer moved while the user was confirming. */
  const end = (ending: Call) => {
    const now = slot.peek();
    if (now.seed === game.seed && !ask("view", now).outcome) slot.value = { ...now, call: ending };
  };

  const clocks = read(game)?.left;
  useTask(
    async (signal) => {
      if (!isRunning || !isComputersTurn) return;
      const clock = clocks && sideOf(clocks, turn);
      const isHurried = clock && clock.main + clock.byoyomi < HURRY_MILLIS;
      const opponent = { level: game.level, seed: game.seed };
      const [report] = await Promise.all([
        engine.ask("think", { line, opponent, millis: THINKING_MILLIS, clock }, { signal }),
        pause(isHurried ? 0 : REPLY_MILLIS, signal),
      ]);
      if (report.declares) end({ kind: "declare" });
      else if (report.best) play(report.best);
    },
    [line, isRunning],
  );

  // Against the computer, a takeback returns to the user's last turn.
  const withdrawsCall = call !== null && !(isComputersTurn && call.kind === "declare");
  const plies = withdrawsCall ? 0 : computer.length === 1 && !isComputersTurn ? 2 : 1;
  const takeBack = () => {
    const length = moves.length - plies;
    const times = game.times.slice(0, length);
    change({ moves: moves.slice(0, length), times, call: null, thinking: 0 });
  };

  return {
    game,
    line,
    view,
    clocks,
    isComputersTurn,
    isPaused,
    togglePause: () => setPausedSeed(isPaused ? undefined : game.seed),
    play,
    end,
    takeBack: moves.length >= plies ? takeBack : undefined,
  };
}
