// The daily mate puzzle. The solver judges each move and plays the defence.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { MoveInput } from "../board/MoveInput";
import { Scoresheet } from "../board/MoveList";
import type { Line } from "../library/protocol";
import { ask } from "../library/rules";
import { engine } from "../library/thinker";
import { Button } from "../shell/controls";
import { confirm } from "../shell/Dialog";
import { pause, useTask } from "../shell/task";
import { counted, moveText } from "../shell/wording";
import { type Attempt, attempt, lineOf, puzzleOf, settle, streaks, today } from "../state/daily";
import { documentOf } from "../state/study";
import { studyDocument } from "../study/opening";
import { DayHeading } from "./DayHeading";

const REPLY_MILLIS = 600;

function change(fields: Partial<Attempt>) {
  attempt.value = { ...attempt.value, ...fields };
}

/** The defender's answer to the last move of `line`, or why that move fails. */
async function defend(line: Line, signal: AbortSignal): Promise<{ reply?: string; miss?: string }> {
  const [judgement] = await Promise.all([
    engine.ask("judge", line, { signal }),
    pause(REPLY_MILLIS, signal),
  ]);
  if (!("reply" in judgement)) return { miss: "Every move must give check." };
  if (judgement.kind === "holds") return judgement;
  const reply = ask("view", { ...line, moves: [...line.moves, judgement.reply] }).moves.at(-1);
  const finding = judgement.kind === "escapes" ? "there is no mate" : "the solver finds no mate";
  return { miss: `After ${reply && moveText(reply)} (${reply?.spoken}) ${finding}.` };
}

export function PuzzleScreen() {
  const current = attempt.value;
  const { day, plies, moves, wasShown } = current;
  const line = useMemo(() => lineOf(current), [current]);
  const view = useMemo(() => ask("view", line), [line]);
  const [miss, setMiss] = useState<string>();
  const [help, setHelp] = useState<"hint" | "solution">();
  const [key, setKey] = useState<{ line: Line; usi?: string }>();
  const isSolved = view.outcome?.winner === "black" && view.checked.length > 0;
  const isDefending = view.board.turn === "white" && !isSolved;

  const date = today.value;
  useLayoutEffect(() => {
    if (day !== date) attempt.value = puzzleOf(date);
    else if (isSolved || wasShown) settle("puzzle", day, wasShown ? "lost" : "won");
  }, [day, date, isSolved, wasShown]);

  useTask(
    async (signal) => {
      if (view.outcome && !isSolved) {
        // The move ended the game without mate, as perpetual check does.
        setMiss(`That is not mate: ${view.outcome.text}.`);
        change({ moves: moves.slice(0, isDefending ? -1 : -2) });
      } else if (isDefending) {
        const { reply, miss } = await defend(line, signal);
        setMiss(miss);
        if (miss) setHelp(undefined);
        change({ moves: reply ? [...moves, reply] : moves.slice(0, -1) });
      } else if (help && !isSolved) {
        const [usi] = await engine.ask("solve", line, { signal });
        setKey({ line, usi });
        if (help !== "solution" || !usi) return;
        await pause(REPLY_MILLIS, signal);
        change({ moves: [...moves, usi] });
      }
    },
    [line, help],
  );

  const play = (next: string[]) => {
    setMiss(undefined);
    setHelp(undefined);
    change({ moves: next });
  };
  const reveal = () => {
    setMiss(undefined);
    setHelp("solution");
    change({ wasShown: true });
  };
  const isSettled = streaks.value.puzzle.day >= day;
  const keyMove = view.legal.find((it) => key?.line === line && it.usi === key.usi);

  const status = () => {
    if (isSolved) return wasShown ? "Checkmate." : "Checkmate. Solved!";
    if (isDefending) return "White is thinking…";
    if (miss) return `${miss} Try again.`;
    return moves.length > 0 ? "Good. Keep checking." : `Black to move and mate in ${plies}.`;
  };

  return (
    <main class="screen">
      <MoveInput
        line={line}
        view={view}
        home="black"
        seat={(color) => ({ name: color === "black" ? "You" : "Defender" })}
        isLocked={isDefending || help === "solution"}
        hint={keyMove && { from: keyMove.from }}
        onMove={(usi) => play([...moves, usi])}
      />
      <div class="panel">
        <DayHeading title="Daily puzzle" day={day} streak={streaks.value.puzzle} />
        <p role="status" class={isSolved ? "status over" : "status"}>
          {status()}
        </p>
        <div class="buttons">
          <Button disabled={moves.length === 0} onClick={() => play([])}>
            Start again
          </Button>
          {isSolved ? (
            <Button onClick={() => studyDocument(documentOf(line))}>Study or save</Button>
          ) : (
            <>
              <Button disabled={help !== undefined} onClick={() => setHelp("hint")}>
                Hint
              </Button>
              <Button
                onClick={() =>
                  isSettled ? reveal() : confirm("Give up, and end your streak?", "Show it", reveal)
                }
              >
                Solution
              </Button>
            </>
          )}
        </div>
        <p class="welcome">
          Give check with every move until the king is mated. The count includes White's replies, so
          this takes {counted((plies + 1) / 2, "move")} of yours. White may drop any piece in its
          hand. Any forced mate counts, even a longer one.
        </p>
        {moves.length > 0 && <Scoresheet moves={view.moves} />}
      </div>
    </main>
  );
}
