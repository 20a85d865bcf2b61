// The board of a game, with its players and clocks, and its status line.

import { MoveInput } from "../board/MoveInput";
import type { Color, Route, TimeControlMillis } from "../library/protocol";
import { catalogue } from "../library/rules";
import { capitalised, sideOf } from "../shell/wording";
import type { Game } from "../state/game";
import type { Match } from "./match";

const LOW_SECONDS = 10;

export function levelName(level: number): string {
  return catalogue.levels[level - 1] ?? `Level ${level}`;
}

export function playerName({ computer, level }: Game, color: Color): string | null {
  return computer.includes(color) ? `Computer (${levelName(level)})` : null;
}

function ClockFace({ color, left }: { color: Color; left: TimeControlMillis }) {
  const isByoyomi = left.main === 0 && left.byoyomi > 0;
  const seconds = Math.ceil((isByoyomi ? left.byoyomi : left.main) / 1000);
  const extra = left.byoyomi ? `then ${left.byoyomi / 1000} s` : `+${left.increment / 1000} s`;
  const isLow = seconds <= LOW_SECONDS && (isByoyomi || !left.byoyomi);
  return (
    <div
      class={isLow ? "clock low" : "clock"}
      role="timer"
      aria-label={`${capitalised(color)}'s clock`}
    >
      <b>
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
      </b>
      {left.byoyomi + left.increment > 0 && <span>{isByoyomi ? "byoyomi" : extra}</span>}
    </div>
  );
}

export function MatchTable({ match, hint }: { match: Match; hint?: Route }) {
  const { game, clocks } = match;
  const isSolo = game.computer.length === 1;
  const seat = (color: Color) => ({
    name: game.computer.includes(color) ? "Computer" : isSolo ? "You" : null,
    clock: clocks && <ClockFace color={color} left={sideOf(clocks, color)} />,
  });
  return (
    <MoveInput
      key={game.seed}
      line={match.line}
      view={match.view}
      home={isSolo && game.computer.includes("black") ? "white" : "black"}
      seat={seat}
      isLocked={match.isComputersTurn || match.isPaused}
      hint={hint}
      onMove={match.play}
    />
  );
}

function standing({ game, view, isComputersTurn, isPaused }: Match): string {
  const isSolo = game.computer.length === 1;
  if (view.outcome) {
    const { winner, text } = view.outcome;
    return isSolo && winner && !game.computer.includes(winner)
      ? `${text}. Well played!`
      : `${text}.`;
  }
  if (isPaused) return "Paused.";
  const side = capitalised(view.board.turn);
  const turn = isComputersTurn
    ? `${side} is thinking…`
    : isSolo
      ? "Your move."
      : `${side} to move.`;
  return view.checked.length > 0 ? `Check! ${turn}` : turn;
}

export function Standing({ match }: { match: Match }) {
  return (
    <p role="status" class={match.view.outcome ? "status over" : "status"}>
      {standing(match)}
    </p>
  );
}
