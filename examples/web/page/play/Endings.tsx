// The buttons that end a game, and the one that opens it in the study screen.

import { ask } from "../library/rules";
import { assistant } from "../library/thinker";
import { Button } from "../shell/controls";
import { confirm } from "../shell/Dialog";
import { notify } from "../shell/notices";
import { COLORS, capitalised, opponentOf } from "../shell/wording";
import { studyDocument } from "../study/opening";
import { playerName } from "./MatchTable";
import type { Match } from "./match";

export function EndingButtons({ match }: { match: Match }) {
  const { game, line, view, end } = match;
  const [computer] = game.computer;
  const person = computer ? opponentOf(computer) : view.board.turn;
  const disabled = view.outcome !== null || game.computer.length === 2;

  const resign = () =>
    confirm(`Resign as ${capitalised(person)}?`, "Resign", () =>
      end({ kind: "resign", loser: person }),
    );

  const offerDraw = async () => {
    const agree = () => end({ kind: "draw" });
    if (!computer) confirm("Do both players agree to a draw?", "Agree", agree);
    else if (await assistant.ask("acceptsDraw", { line, computer })) agree();
    else notify("The computer declines the draw.");
  };

  // A false declaration would lose, so the page explains it and lets the game go on.
  const declare = () => {
    const unmet = view.declaration?.unmet;
    if (unmet) notify(`You cannot declare an entering king yet: ${unmet}.`);
    else end({ kind: "declare" });
  };

  return (
    <>
      <Button disabled={disabled} onClick={resign}>
        Resign
      </Button>
      <Button disabled={disabled || match.isComputersTurn} onClick={offerDraw}>
        Offer draw
      </Button>
      {view.declaration && (
        <Button
          disabled={disabled || match.isComputersTurn}
          primary={!disabled && !view.declaration.unmet}
          onClick={declare}
        >
          Declare
        </Button>
      )}
    </>
  );
}

export function StudyButton({ match: { game, line } }: { match: Match }) {
  const study = () => {
    const players = COLORS.map((color) => playerName(game, color));
    studyDocument(ask("record", { line, players, control: game.control, times: game.times }));
  };
  return <Button onClick={study}>Study or save</Button>;
}
