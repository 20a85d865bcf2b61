// Replays a forum post that fits no variant's rules, as the library draws it.

import { useState } from "preact/hooks";
import { t } from "../library/language";
import { ask } from "../library/rules";
import { Stepper } from "./Stepper";

export function PostViewer({ post }: { post: string }) {
  const [turn, setTurn] = useState(0);
  const { svg, turns } = ask("picture", { post, turn });
  return (
    <>
      <img
        class="picture"
        src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
        alt={t(`The board after ${turn} of ${turns} turns`, `全${turns}手のうち${turn}手目の盤面`)}
      />
      <Stepper at={turn} last={turns} onStep={setTurn}>
        <span>
          {turn} / {turns}
        </span>
      </Stepper>
    </>
  );
}
