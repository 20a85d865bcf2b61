// Replays a forum post that fits no variant's rules, as the library draws it.

import { useState } from "preact/hooks";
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
        alt={`The board after ${turn} of ${turns} turns`}
      />
      <Stepper at={turn} last={turns} onStep={setTurn}>
        <span>
          {turn} / {turns}
        </span>
      </Stepper>
    </>
  );
}
