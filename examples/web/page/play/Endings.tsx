// The buttons that end a game, and the one that opens it in the study screen.

import { t } from "../library/language";
import type { Color } from "../library/protocol";
import { assistant } from "../library/thinker";
import { Button } from "../shell/controls";
import { confirm } from "../shell/Dialog";
import { studyDocument } from "../shell/handover";
import { complain, notify } from "../shell/notices";
import { opponentOf, sideName } from "../shell/wording";
import type { Match } from "./match";
import { recordOf } from "./players";

/** `stake` says what else the user loses by not winning. */
export function EndingButtons({ match, stake }: { match: Match; stake?: string }) {
  const { game, line, view, end } = match;
  const [computer] = game.computer;
  const person = computer ? opponentOf(computer) : view.board.turn;
  const disabled = view.outcome !== null || game.computer.length === 2;

  const side = sideName(match.variant, person);
  const resign = () =>
    confirm(
      t(`Resign as ${side}?`, `${side}の投了でよいですか？`),
      t("Resign", "投了"),
      () => end({ kind: "resign", loser: person }),
      stake,
    );

  const agree = () => end({ kind: "draw" });
  const askComputer = async (computer: Color) => {
    if (await assistant.ask("acceptsDraw", { line, computer })) agree();
    else notify(t("The computer declines the draw.", "コンピューターは引き分けを断りました。"));
  };
  const offerDraw = () => {
    if (!computer) {
      return confirm(
        t("Do both players agree to a draw?", "双方が引き分けに同意しますか？"),
        t("Agree", "同意する"),
        agree,
      );
    }
    if (!stake) return askComputer(computer);
    const detail =
      t("If it is accepted, you have not won. ", "引き分けは勝ちに数えません。") + stake;
    confirm(
      t("Offer a draw?", "引き分けを提案しますか？"),
      t("Offer it", "提案する"),
      () => askComputer(computer).catch(complain),
      detail,
    );
  };

  // A false declaration would lose, so the page explains it and lets the game go on.
  const declare = () => {
    const unmet = view.declaration?.unmet;
    if (unmet)
      notify(
        t(
          `You cannot declare an entering king yet: ${unmet}.`,
          `まだ入玉宣言はできません。${unmet}。`,
        ),
      );
    else end({ kind: "declare" });
  };

  return (
    <>
      <Button disabled={disabled} onClick={resign}>
        {t("Resign", "投了")}
      </Button>
      <Button disabled={disabled || match.isComputersTurn} onClick={offerDraw}>
        {t("Offer draw", "引き分け")}
      </Button>
      {view.declaration && (
        <Button
          disabled={disabled || match.isComputersTurn}
          primary={!disabled && !view.declaration.unmet}
          onClick={declare}
        >
          {t("Declare", "入玉宣言")}
        </Button>
      )}
    </>
  );
}

export function StudyButton({ match }: { match: Match }) {
  const study = () => studyDocument(recordOf(match.game));
  return <Button onClick={study}>{t("Study or save", "検討・保存")}</Button>;
}
