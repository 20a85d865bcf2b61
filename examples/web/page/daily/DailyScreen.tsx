// The daily game: one attempt, with the same settings for everyone.

import { useLayoutEffect } from "preact/hooks";
import { Scoresheet } from "../board/MoveList";
import { OpeningNames } from "../board/OpeningNames";
import { t } from "../library/language";
import { EndingButtons, StudyButton } from "../play/Endings";
import { MatchTable, Standing } from "../play/MatchTable";
import { useMatch } from "../play/match";
import { levelName } from "../play/players";
import { sideName } from "../shell/wording";
import { dailyGame, gameOf, isSettled, settle, today } from "../state/daily";
import { games } from "../state/game";
import { DayHeading, GoOnButton, stakeOf } from "./DayHeading";

function shelve() {
  const { day, isShelved, ...game } = dailyGame.value;
  if (isShelved) return;
  games.add(game, t("Daily game", "今日の一局"));
  dailyGame.value = { ...game, day, isShelved: true };
}

export function DailyScreen() {
  const match = useMatch(dailyGame);
  const { day, computer, level, moves } = dailyGame.value;
  const { outcome } = match.view;
  const date = today.value;
  const hasBegun = match.view.moves.some((it) => !computer.includes(it.color));
  const beginToday = () => {
    if (hasBegun) shelve();
    dailyGame.value = gameOf(today.value);
  };

  useLayoutEffect(() => {
    // A game begun before midnight can be finished. Its result shows until the user leaves.
    if (day > date || (day < date && (isSettled("game", day) || !hasBegun))) beginToday();
  }, [day, date]);
  useLayoutEffect(() => {
    if (!outcome || dailyGame.value.day !== day) return;
    settle("game", day, outcome.winner && !computer.includes(outcome.winner) ? "won" : "lost");
    if (hasBegun) shelve();
  }, [outcome, day]);

  const side = sideName(match.variant, computer.includes("white") ? "black" : "white");
  return (
    <main class="screen">
      <MatchTable match={match} />
      <div class="panel">
        <DayHeading name="game" day={day} />
        <Standing match={match} />
        <div class="buttons">
          {outcome ? (
            <StudyButton match={match} />
          ) : (
            <EndingButtons match={match} stake={stakeOf({ name: "game", day })} />
          )}
        </div>
        <GoOnButton name="game" day={day} onGoOn={beginToday} />
        <p class="welcome">
          {t(
            `Everyone plays ${side} against ${levelName(level)}, with no takebacks or hints. Win to add a day to your streak. The next game comes at midnight UTC.`,
            `全員が${side}を持ち、${levelName(level)}のコンピューターと指します。待ったとヒントは使えません。勝つと連続記録が一日伸びます。次の一局は日本時間の午前9時からです。`,
          )}
        </p>
        <OpeningNames line={match.line} />
        {moves.length > 0 && <Scoresheet variant={match.variant} moves={match.view.moves} />}
      </div>
    </main>
  );
}
