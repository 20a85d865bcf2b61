// The rules of each variant, and the moves of its pieces.

import { useState } from "preact/hooks";
import { PieceCard } from "../board/PieceCard";
import { t } from "../library/language";
import { ask, variantNamed } from "../library/rules";
import { VariantSelect } from "../shell/controls";
import { variantSummary, variantTitle } from "../shell/variants";
import { games } from "../state/game";

export function RulesScreen() {
  const [name, setName] = useState(games.value.variant);
  const variant = variantNamed(name);
  const help = {
    title: t("On this page", "このページの使い方"),
    text: t(
      "Click, tap or drag. With a keyboard, the arrows move over the board and on into the hands, Enter or Space picks up and puts down, Escape cancels, and ? explains a piece. Nothing about your games leaves this device.",
      "クリック、タップ、ドラッグで指せます。キーボードでは、矢印キーで盤と駒台を移動し、Enter か Space で駒を持って置きます。Escape で取り消し、? で駒の動きを表示します。棋譜がこの端末の外に送られることはありません。",
    ),
  };
  const introduction = t(
    "Shogi is Japan's chess. You win by checkmating the king, and every piece that you capture joins your own army.",
    "相手の玉を詰ませれば勝ちです。取った駒は、自分の駒として使えます。",
  );
  return (
    <main class="page">
      <div class="heading">
        <h2>{t(`${variantTitle(name)}: the rules`, `${variantTitle(name)}のルール`)}</h2>
        <VariantSelect value={name} onChange={setName} />
      </div>
      <p class="lead">{name === "shogi" ? introduction : variantSummary(name)}</p>
      <div class="topics">
        {[...ask("rulebook", name), help].map(({ title, text }) => (
          <section key={title}>
            <h3>{title}</h3>
            <p>{text}</p>
          </section>
        ))}
      </div>
      <h2>{t("The pieces", "駒の動き")}</h2>
      <div class="topics">
        {variant.faces.map((face) => (
          <PieceCard key={face.kind} variant={variant} face={face} />
        ))}
      </div>
    </main>
  );
}
