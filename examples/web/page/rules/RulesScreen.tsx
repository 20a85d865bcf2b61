// A short page of rules, and every piece of each variant.

import { useState } from "preact/hooks";
import { PieceCard } from "../board/PieceCard";
import { variantNamed } from "../library/rules";
import { VariantSelect } from "../shell/controls";
import { counted, variantSummary } from "../shell/wording";
import { game } from "../state/game";

export function RulesScreen() {
  const [name, setName] = useState(game.peek().variant);
  const variant = variantNamed(name);
  return (
    <main class="rules">
      <h2>How to play shogi</h2>
      <p class="lead">
        Shogi is Japan's chess. You win by checkmating the king, and every piece that you capture
        joins your own army.
      </p>
      <div class="topics">
        <section>
          <h3>Moving</h3>
          <p>
            Black moves first, and the players take turns. A piece belongs to the player it points
            away from. A piece captures by landing on an enemy. Only the knight jumps.
          </p>
        </section>
        <section>
          <h3>Promoting</h3>
          <p>
            The three far ranks, past the dots, are your promotion zone. A piece that moves into,
            within or out of it may turn over to its red side, and must if it could never move
            again. Kings and golds do not promote.
          </p>
        </section>
        <section>
          <h3>Dropping</h3>
          <p>
            A captured piece goes to your hand, unpromoted. Instead of moving, you may drop it on
            any empty square from which it could move. A pawn may not be dropped on a file with
            another unpromoted pawn of yours, nor to give checkmate.
          </p>
        </section>
        <section>
          <h3>Winning</h3>
          <p>
            An attack on the king is check, and must be answered at once. If nothing answers it,
            that is checkmate. The same position four times is a draw, but a player who checked all
            the way loses.
          </p>
        </section>
        <section>
          <h3>Declaring</h3>
          <p>
            With your king and ten more pieces in the zone, and no check to answer, you may declare
            a win. Black needs 28 points there and in hand, and White 27. Rooks and bishops count
            five, the king none, and the rest one.
          </p>
        </section>
        <section>
          <h3>On this page</h3>
          <p>
            Click, tap or drag. With a keyboard, the arrows move over the board and on into the
            hands, Enter or Space picks up and puts down, Escape cancels, and ? explains a piece.
            Nothing about your games leaves this device.
          </p>
        </section>
      </div>
      <div class="heading">
        <h2>The pieces</h2>
        <VariantSelect value={name} onChange={setName} />
      </div>
      <p>
        {variantSummary(name)}{" "}
        {variant.zone > 0 && `The promotion zone is ${counted(variant.zone, "rank")} deep.`}
      </p>
      <div class="topics">
        {variant.faces.map((face) => (
          <PieceCard key={face.kind} variant={variant} face={face} />
        ))}
      </div>
    </main>
  );
}
