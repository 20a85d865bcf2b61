// Runs a stored game: the clock, the computer's turns, and what the players can do.

import { batch, signal } from "@preact/signals";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Call, Line, TimeControlMillis } from "../library/protocol";
import { ask, variantNamed } from "../library/rules";
import { chooseTogether } from "../library/team";
import { engine, engines } from "../library/thinker";
import { pause, useSteady, useTask } from "../shell/task";
import { sideOf } from "../shell/wording";
import { type Game, tickOf } from "../state/game";

const TICK_MILLIS = 250;
/** The computer's time limit for a move. Lower levels have node limits and stop far sooner. */
const THINKING_MILLIS = 2000;
/** A reply that came at once would be hard to follow. */
const REPLY_MILLIS = 450;
/** With less than this on its clock, the computer does not wait to reply. */
const HURRY_MILLIS = 10_000;
/** With less main time than this, the engine budgets its own time, on one core. */
const AMPLE_MILLIS = 60_000;
const MASTER = 6;

const isHidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  isHidden.value = document.hidden;
});

const lineOf = ({ variant, start, moves, call }: Game): Line => ({ variant, start, moves, call });

/** The milliseconds that the side to move has taken so far. */
function thinkingIn(game: Game): number {
  const tick = tickOf(game).value;
  return tick?.ply === game.moves.length ? tick.thinking : game.thinking;
}

function think(
  { level, seed }: Game,
  line: Line,
  clock: TimeControlMillis | undefined,
  signal: AbortSignal,
) {
  const task = { line, opponent: { level, seed }, millis: THINKING_MILLIS };
  const hasTime = !clock || clock.main >= AMPLE_MILLIS || clock.byoyomi >= HURRY_MILLIS;
  if (level === MASTER && hasTime) return chooseTogether(engines, task, signal);
  return engine.ask("think", { ...task, clock }, { signal });
}

export type Match = ReturnType<typeof useMatch>;

/** The game runs only while it is on screen. */
export function useMatch<G extends Game>(slot: { value: G }) {
  const game = slot.value;
  const { moves, call, computer, seed } = game;
  const line = useSteady(lineOf(game));
  const view = useMemo(() => ask("view", line), [line]);
  const turn = view.board.turn;
  const isComputersTurn = computer.includes(turn);
  const isPaused = game.isPaused && !view.outcome;
  const isRunning = !view.outcome && !isPaused && !isHidden.value;

  /** Whether the game is still where this render found it. */
  const isCurrent = () =>
    slot.value.seed === seed && JSON.stringify(lineOf(slot.value)) === JSON.stringify(line);
  const store = (fields: Partial<Game>) =>
    batch(() => {
      slot.value = { ...slot.value, thinking: thinkingIn(slot.value), ...fields };
      tickOf(game).value = null;
    });
  const change = (fields: Partial<Game>) => isCurrent() && store(fields);
  const read = () =>
    game.control &&
    ask("clock", { control: game.control, turn, times: game.times, thinking: thinkingIn(game) });

  // The computer's clock waits for its worker, so that a failure to load cannot lose on time.
  const [searched, setSearched] = useState<Line>();
  const isTicking = !!game.control && isRunning && (!isComputersTurn || searched === line);
  const lastTick = useRef(0);
  const tick = () => {
    if (!isTicking || !isCurrent()) return;
    const own = Math.floor(performance.now() - lastTick.current);
    lastTick.current += own;
    // Another window may have counted part of this time already.
    const sinceAny = Date.now() - (tickOf(game).value?.at ?? 0);
    const thinking = thinkingIn(game) + (sinceAny >= 0 ? Math.min(own, sinceAny) : own);
    tickOf(game).value = { ply: moves.length, thinking, at: Date.now() };
    const loser = read()?.flagged;
    if (loser) change({ call: { kind: "time", loser } });
  };
  useTask(
    async (signal) => {
      lastTick.current = performance.now();
      while (isTicking) await pause(TICK_MILLIS, signal).then(tick);
    },
    [seed, line, isTicking],
  );

  const play = (usi: string) => {
    tick();
    const times = [...game.times, game.control ? thinkingIn(game) : null];
    change({ moves: [...moves, usi], times, thinking: 0, began: game.began ?? Date.now() });
  };
  /** Applies even if the computer moved while the user was confirming. */
  const end = (ending: Call) => {
    if (slot.value.seed === seed && !ask("view", slot.value).outcome) store({ call: ending });
  };

  const clocks = read()?.left;
  const latestPlay = useRef(play);
  latestPlay.current = play;
  const failure = useTask(
    async (signal) => {
      if (!isRunning || !isComputersTurn) return;
      const clock = clocks ? sideOf(clocks, turn) : undefined;
      const isHurried = clock && clock.main + clock.byoyomi < HURRY_MILLIS;
      const reply = async () => {
        await engine.start();
        signal.throwIfAborted();
        setSearched(line);
        return think(game, line, clock, signal);
      };
      signal.addEventListener("abort", () => setSearched(undefined));
      const [report] = await Promise.all([reply(), pause(isHurried ? 0 : REPLY_MILLIS, signal)]);
      if (report.declares) end({ kind: "declare" });
      else if (report.best) latestPlay.current(report.best);
    },
    [seed, line, isRunning],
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
    variant: variantNamed(game.variant),
    line,
    view,
    clocks,
    failure,
    isComputersTurn,
    isPaused,
    togglePause: () => change({ isPaused: !isPaused }),
    play,
    end,
    takeBack: moves.length >= plies ? takeBack : undefined,
  };
}
