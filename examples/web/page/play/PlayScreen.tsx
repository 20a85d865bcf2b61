// The screen for a game with the user's own settings.

import { useState } from "preact/hooks";
import { Scoresheet } from "../board/MoveList";
import { OpeningNames } from "../board/OpeningNames";
import { t } from "../library/language";
import type { Line, SearchReport } from "../library/protocol";
import { isChessFamily } from "../library/rules";
import { assistant } from "../library/thinker";
import { Button, FailureNote } from "../shell/controls";
import { confirm } from "../shell/Dialog";
import { useTask } from "../shell/task";
import { variantTitle } from "../shell/variants";
import { moveText } from "../shell/wording";
import { games } from "../state/game";
import { EndingButtons, StudyButton } from "./Endings";
import { MatchTable, Standing } from "./MatchTable";
import { useMatch } from "./match";
import { offerGame } from "./NewGame";
import { levelName } from "./players";

const HINT_MILLIS = 700;

function useHint(line: Line) {
  const [hint, setHint] = useState<{ line: Line; report?: SearchReport }>();
  const isWanted = hint?.line === line;
  const failure = useTask(
    async (signal) => {
      if (!isWanted) return;
      const report = await assistant.ask("think", { line, millis: HINT_MILLIS }, { signal });
      setHint({ line, report });
    },
    [line, isWanted],
  );
  const report = isWanted ? hint.report : undefined;
  const move = report?.declares ? undefined : report?.lines[0]?.moves[0];
  const advice = move
    ? t(`Try ${moveText(move)}: ${move.spoken}.`, `${moveText(move)}はどうでしょう。`)
    : t("Declare, and you win.", "入玉宣言をすれば勝ちです。");
  const text = failure ? (
    <FailureNote failure={failure} />
  ) : report ? (
    advice
  ) : (
    t("Looking…", "考えています…")
  );
  return { move, text: isWanted && text, want: () => setHint({ line }) };
}

export function PlayScreen() {
  const match = useMatch(games);
  const hint = useHint(match.line);
  const { view, takeBack } = match;
  const isOver = view.outcome !== null;
  const reopen = () =>
    confirm(
      t("Reopen this game?", "対局を再開しますか？"),
      t("Take back", "待った"),
      () => takeBack?.(),
      t("Its result is taken back.", "結果は取り消されます。"),
    );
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
                ? `${t("Level", "レベル")}: ${levelName(match.game.level)}`
                : t("Two players", "二人で対局")}
            </p>
          </div>
          <Button primary onClick={() => offerGame()}>
            {t("New game", "新しい対局")}
          </Button>
        </div>
        <Standing match={match} />
        <div class="buttons">
          <Button once disabled={!takeBack} onClick={() => (isOver ? reopen() : takeBack?.())}>
            {t("Take back", "待った")}
          </Button>
          <Button disabled={isOver || match.isComputersTurn || !!hint.text} onClick={hint.want}>
            {t("Hint", "ヒント")}
          </Button>
          <StudyButton match={match} />
          <EndingButtons match={match} />
          {canPause && (
            <Button disabled={isOver} onClick={match.togglePause}>
              {match.isPaused ? t("Resume", "再開") : t("Pause", "中断")}
            </Button>
          )}
        </div>
        <p class="advice" aria-live="polite">
          {hint.text}
        </p>
        <OpeningNames line={match.line} />
        {view.moves.length > 0 ? (
          <Scoresheet variant={match.variant} moves={view.moves} />
        ) : (
          <p class="welcome">
            {isChessFamily(match.variant)
              ? t(
                  "Pick up a piece, and dots show where it can go. ",
                  "駒を持つと、動けるマスに印が付きます。",
                )
              : t(
                  "New to shogi? Pick up a piece, and dots show where it can go. “New game” has smaller boards and handicaps. ",
                  "駒を持つと、動けるマスに印が付きます。「新しい対局」では、小さな盤や駒落ちも選べます。",
                )}
            <a href="#rules">{t("Read the rules", "ルールを読む")}</a>
          </p>
        )}
      </div>
    </main>
  );
}
