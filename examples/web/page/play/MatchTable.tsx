// The board of a game, with its players and clocks, and its status line.

import { MoveInput } from "../board/MoveInput";
import { t } from "../library/language";
import type { Color, Route, TimeControlMillis } from "../library/protocol";
import { FailureNote } from "../shell/controls";
import { sentence, sideName, sideOf } from "../shell/wording";
import type { Match } from "./match";

const LOW_SECONDS = 10;

function ClockFace({ side, left }: { side: string; left: TimeControlMillis }) {
  const isByoyomi = left.main === 0 && left.byoyomi > 0;
  const seconds = Math.ceil((isByoyomi ? left.byoyomi : left.main) / 1000);
  const extra = left.byoyomi
    ? t(`then ${left.byoyomi / 1000} s`, `秒読み${left.byoyomi / 1000}`)
    : `+${left.increment / 1000}${t(" s", "秒")}`;
  const isLow = seconds <= LOW_SECONDS && (isByoyomi || !left.byoyomi);
  return (
    <div
      class={isLow ? "clock low" : "clock"}
      role="timer"
      aria-label={t(`${side}'s clock`, `${side}の残り時間`)}
    >
      <b>
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
      </b>
      {left.byoyomi + left.increment > 0 && (
        <span>{isByoyomi ? t("byoyomi", "秒読み") : extra}</span>
      )}
    </div>
  );
}

export function MatchTable({ match, hint }: { match: Match; hint?: Route }) {
  const { game, clocks } = match;
  const isSolo = game.computer.length === 1;
  const seat = (color: Color) => ({
    name: game.computer.includes(color) ? t("Computer", "CPU") : isSolo ? t("You", "あなた") : null,
    clock: clocks && (
      <ClockFace side={sideName(match.variant, color)} left={sideOf(clocks, color)} />
    ),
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

function standing({ game, variant, view, isComputersTurn, isPaused }: Match): string {
  const isSolo = game.computer.length === 1;
  if (view.outcome) {
    const { winner, text } = view.outcome;
    const isWon = isSolo && winner && !game.computer.includes(winner);
    return sentence(text) + (isWon ? t(" Well played!", "お見事！") : "");
  }
  if (isPaused) return t("Paused.", "中断しています。");
  const side = sideName(variant, view.board.turn);
  const warning = t("Check! ", variant.look === "chess" ? "チェック！" : "王手！");
  const check = view.checked.length > 0 ? warning : "";
  if (isComputersTurn) return check + t(`${side} is thinking…`, `${side}が考えています…`);
  if (isSolo) return check + t("Your move.", "あなたの番です。");
  return check + t(`${side} to move.`, `${side}の番です。`);
}

export function Standing({ match }: { match: Match }) {
  return (
    <p role="status" class={match.view.outcome ? "status foremost over" : "status foremost"}>
      {match.failure ? <FailureNote failure={match.failure} /> : standing(match)}
    </p>
  );
}
