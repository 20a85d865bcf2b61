// The daily mate puzzle. The solver judges each move and plays the defence.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { MoveInput } from "../board/MoveInput";
import { Scoresheet } from "../board/MoveList";
import { t } from "../library/language";
import type { Judgement, Line } from "../library/protocol";
import { ask, variantNamed } from "../library/rules";
import { engine } from "../library/thinker";
import { Button, FailureNote } from "../shell/controls";
import { confirm } from "../shell/Dialog";
import { studyDocument } from "../shell/handover";
import { pause, useSteady, useTask } from "../shell/task";
import { counted, moveText } from "../shell/wording";
import { type Attempt, attempt, isSettled, lineOf, puzzleOf, settle, today } from "../state/daily";
import { documentOf } from "../state/study";
import { DayHeading, GoOnButton, stakeOf } from "./DayHeading";

const REPLY_MILLIS = 600;

function beginToday() {
  attempt.value = puzzleOf(today.value);
}

/** Judges the last move of `line`. */
async function judge(line: Line, signal: AbortSignal): Promise<Judgement> {
  const check = { line: { ...line, moves: line.moves.slice(0, -1) }, usi: line.moves.at(-1) ?? "" };
  const judged = engine.ask("judge", check, { signal });
  return (await Promise.all([judged, pause(REPLY_MILLIS, signal)]))[0];
}

/** Why the last move of `line` fails. */
function missOf(line: Line, judgement: Judgement): string {
  if (judgement.kind === "notCheck") {
    return t("Every move must give check.", "毎回王手をかけてください。");
  }
  const moves = "reply" in judgement && judgement.reply ? [...line.moves, judgement.reply] : [];
  const reply = ask("view", { ...line, moves }).moves.at(-1);
  if (!reply) return t("The solver finds no mate after that.", "その手では詰みが見つかりません。");
  return t(`After ${moveText(reply)} there is no mate.`, `${moveText(reply)}で詰みません。`);
}

export function PuzzleScreen() {
  // The key keeps a hint or a running solution from carrying over to the next day's puzzle.
  return <Puzzle key={attempt.value.day} current={attempt.value} />;
}

function Puzzle({ current }: { current: Attempt }) {
  const { day, plies, moves, wasShown } = current;
  const line = useSteady(lineOf(current));
  const view = useMemo(() => ask("view", line), [line]);
  const [miss, setMiss] = useState<string>();
  const [help, setHelp] = useState<"hint" | "solution">();
  const [key, setKey] = useState<{ line: Line; usi?: string }>();
  const isSolved = current.isMate || (view.outcome?.winner === "black" && view.checked.length > 0);
  const isDefending = view.board.turn === "white" && !isSolved;
  const change = (fields: Partial<Attempt>) => {
    if (attempt.value.day === day) attempt.value = { ...attempt.value, ...fields };
  };

  const date = today.value;
  const hasBegun = current.wasTried || moves.length > 0;
  useLayoutEffect(() => {
    // A puzzle begun before midnight can be finished. Its result shows until the user leaves.
    if (day > date || (day < date && (isSettled("puzzle", day) || !hasBegun))) beginToday();
  }, [day, date]);
  useLayoutEffect(() => {
    if (isSolved || wasShown) settle("puzzle", day, wasShown ? "lost" : "won");
  }, [day, isSolved, wasShown]);

  const failure = useTask(
    async (signal) => {
      if (view.outcome && !isSolved) {
        // The move ended the game without mate, as perpetual check does.
        setMiss(
          t(
            `That is not mate: ${view.outcome.text}.`,
            `詰みではありません（${view.outcome.text}）。`,
          ),
        );
        change({ moves: moves.slice(0, isDefending ? -1 : -2) });
      } else if (isDefending) {
        const judgement = await judge(line, signal);
        if (judgement.kind === "mate") return change({ isMate: true });
        if (judgement.kind === "holds") return change({ moves: [...moves, judgement.reply] });
        setMiss(missOf(line, judgement));
        setHelp(undefined);
        change({ moves: moves.slice(0, -1) });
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
    change({ moves: next, isMate: false, wasTried: true });
  };
  const reveal = () => {
    setMiss(undefined);
    setHelp("solution");
    change({ wasShown: true });
  };
  const giveUp = () =>
    confirm(
      t("Give up?", "あきらめますか？"),
      t("Show it", "答えを見る"),
      reveal,
      stakeOf({ name: "puzzle", day }),
    );
  const keyMove = view.legal.find((it) => key?.line === line && it.usi === key.usi);

  const status = () => {
    if (failure) return <FailureNote failure={failure} />;
    if (isSolved && wasShown) return t("Checkmate.", "詰みです。");
    if (isSolved) return t("Checkmate. Solved!", "詰みです。正解！");
    if (isDefending) return t("White is thinking…", "玉方が考えています…");
    if (miss) return t(`${miss} Try again.`, `${miss}もう一度どうぞ。`);
    if (moves.length > 0) return t("Good. Keep checking.", "いい手です。王手を続けてください。");
    return t(`Black to move and mate in ${plies}.`, `先手番、${plies}手詰です。`);
  };

  return (
    <main class="screen">
      <MoveInput
        line={line}
        view={view}
        home="black"
        seat={(color) => ({ name: color === "black" ? t("You", "あなた") : t("Defender", "玉方") })}
        isLocked={isDefending || isSolved || help === "solution"}
        hint={keyMove && { from: keyMove.from }}
        onMove={(usi) => play([...moves, usi])}
      />
      <div class="panel">
        <DayHeading name="puzzle" day={day} />
        <p role="status" class={isSolved ? "status foremost over" : "status foremost"}>
          {status()}
        </p>
        <div class="buttons">
          <Button disabled={moves.length === 0} onClick={() => play([])}>
            {t("Start again", "最初から")}
          </Button>
          {isSolved ? (
            <Button onClick={() => studyDocument(documentOf(line))}>
              {t("Study or save", "検討・保存")}
            </Button>
          ) : (
            <>
              <Button disabled={help !== undefined} onClick={() => setHelp("hint")}>
                {t("Hint", "ヒント")}
              </Button>
              <Button onClick={isSettled("puzzle", day) ? reveal : giveUp}>
                {t("Solution", "答え")}
              </Button>
            </>
          )}
        </div>
        <GoOnButton name="puzzle" day={day} onGoOn={beginToday} />
        <p class="welcome">
          {t(
            `Give check with every move until the king is mated. The count includes White's replies, so this takes ${counted((plies + 1) / 2, "move", "")} of yours. White may drop any piece in its hand, but a block that changes nothing does not count.`,
            "王手の連続で玉を詰ませてください。手数には玉方の応手も含みます。玉方は残りの駒をすべて合駒に使えますが、無駄合は手数に数えません。",
          )}
        </p>
        {moves.length > 0 && <Scoresheet variant={variantNamed("shogi")} moves={view.moves} />}
      </div>
    </main>
  );
}
