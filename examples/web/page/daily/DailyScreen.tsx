// The daily game: one attempt, with the same settings for everyone.

import { useLayoutEffect } from "preact/hooks";
import { Scoresheet } from "../board/MoveList";
import { EndingButtons, StudyButton } from "../play/Endings";
import { levelName, MatchTable, Standing } from "../play/MatchTable";
import { useMatch } from "../play/match";
import { Button } from "../shell/controls";
import { dailyGame, gameOf, settle, streaks, today } from "../state/daily";
import { DayHeading } from "./DayHeading";

function beginToday() {
  dailyGame.value = gameOf(today.value);
}

export function DailyScreen() {
  const match = useMatch(dailyGame);
  const { day, computer, level, moves } = dailyGame.value;
  const { outcome } = match.view;
  const isOld = day < today.value;
  const hasBegun = match.view.moves.some((it) => !computer.includes(it.color));

  useLayoutEffect(() => {
    const isWon = outcome?.winner && !computer.includes(outcome.winner);
    // A game begun before midnight can be finished. Its result shows until the user leaves.
    const wasSettled = streaks.peek().game.day >= day;
    if (outcome) settle("game", day, isWon ? "won" : "lost");
    if (isOld && (wasSettled || !hasBegun)) beginToday();
  }, [outcome, computer, day, isOld, hasBegun]);

  return (
    <main class="screen">
      <MatchTable match={match} />
      <div class="panel">
        <DayHeading title="Daily game" day={day} streak={streaks.value.game} />
        <Standing match={match} />
        <div class="buttons">
          {outcome ? <StudyButton match={match} /> : <EndingButtons match={match} />}
        </div>
        {isOld && (
          <Button primary onClick={beginToday}>
            Go on to today's game
          </Button>
        )}
        <p class="welcome">
          Everyone plays {computer.includes("white") ? "Black" : "White"} against {levelName(level)}
          , with no takebacks or hints. Win to add a day to your streak. The next game comes at
          midnight UTC.
        </p>
        {moves.length > 0 && <Scoresheet moves={match.view.moves} />}
      </div>
    </main>
  );
}
