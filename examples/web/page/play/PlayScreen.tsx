// The screen for a game with the user's own settings.

import { useState } from "preact/hooks";
import { Scoresheet } from "../board/MoveList";
import type { Line, SearchReport } from "../library/protocol";
import { assistant } from "../library/thinker";
import { Button } from "../shell/controls";
import { useTask } from "../shell/task";
import { moveText, variantTitle } from "../shell/wording";
import { game } from "../state/game";
import { EndingButtons, StudyButton } from "./Endings";
import { levelName, MatchTable, Standing } from "./MatchTable";
import { useMatch } from "./match";
import { offerGame } from "./NewGame";

const HINT_MILLIS = 700;

function useHint(line: Line) {
  const [hint, setHint] = useState<{ line: Line; report?: SearchReport }>();
  const isWanted = hint?.line === line;
  useTask(
    async (signal) => {
      if (!isWanted) return;
      const report = await assistant.ask("think", { line, millis: HINT_MILLIS }, { signal });
      setHint({ line, report });
    },
    [line, isWanted],
  );
  const report = isWanted ? hint.report : undefined;
  const move = report?.declares ? undefined : report?.lines[0]?.moves[0];
  const advice = move ? `Try ${moveText(move)}: ${move.spoken}.` : "Declare, and you win.";
  return { move, text: isWanted && (report ? advice : "Looking…"), want: () => setHint({ line }) };
}

export function PlayScreen() {
  const match = useMatch(game);
  const hint = useHint(match.line);
  const { view, takeBack } = match;
  const isOver = view.outcome !== null;
  const canPause = match.clocks || match.game.computer.length === 2;
  return (
    <main class="screen">
      <MatchTable match={match} hint={hint.move} />
      <div class="panel">
        <div class="heading">
          <div>
            <h2>{variantTitle(match.game.variant)}</h2>
            <p class="quiet">
              {match.game.computer.length > 0
                ? `Level: ${levelName(match.game.level)}`
                : "Two players"}
            </p>
          </div>
          <Button primary onClick={() => offerGame()}>
            New game
          </Button>
        </div>
        <Standing match={match} />
        <div class="buttons">
          <Button disabled={!takeBack} onClick={() => takeBack?.()}>
            Take back
          </Button>
          <Button disabled={isOver || match.isComputersTurn || !!hint.text} onClick={hint.want}>
            Hint
          </Button>
          <StudyButton match={match} />
          <EndingButtons match={match} />
          {canPause && (
            <Button disabled={isOver} onClick={match.togglePause}>
              {match.isPaused ? "Resume" : "Pause"}
            </Button>
          )}
        </div>
        <p class="advice" aria-live="polite">
          {hint.text}
        </p>
        {view.moves.length > 0 ? (
          <Scoresheet moves={view.moves} />
        ) : (
          <p class="welcome">
            New to shogi? Pick up a piece, and dots show where it can go. The{" "}
            <a href="#rules">rules</a> take a few minutes to read, and “New game” has smaller boards
            and handicaps.
          </p>
        )}
      </div>
    </main>
  );
}
