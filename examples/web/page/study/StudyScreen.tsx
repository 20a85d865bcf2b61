// The screen for reading, annotating and analysing a record.

import { useMemo, useState } from "preact/hooks";
import { MoveInput } from "../board/MoveInput";
import { OpeningNames } from "../board/OpeningNames";
import { t } from "../library/language";
import type { Assessment, StudyChange } from "../library/protocol";
import { ask, variantNamed } from "../library/rules";
import { offerGame } from "../play/NewGame";
import { Button, FailureNote, VariantSelect } from "../shell/controls";
import { closeDialog, openDialog } from "../shell/Dialog";
import { editPosition } from "../shell/handover";
import { offerLink, recordLink } from "../shell/links";
import { complain } from "../shell/notices";
import { useSteady } from "../shell/task";
import { UndoButtons } from "../shell/UndoButtons";
import { capitalised, moveText, sentence, sideOf } from "../shell/wording";
import { evenLine } from "../state/game";
import { amend, cursorNode, documentOf, goTo, retrace, studies } from "../state/study";
import { BestLines, useAnalysis } from "./Analysis";
import { lineTo, nodeAt, useBranch } from "./branch";
import { CommentBox } from "./CommentBox";
import { Graph } from "./Graph";
import { HeadersForm } from "./HeadersForm";
import { OpenForm } from "./incoming";
import { Replay } from "./Replay";
import { useReview } from "./review";
import { offerSaving } from "./SaveForm";
import { Tree } from "./Tree";

export function StudyScreen() {
  return <Study key={studies.openId} />;
}

function Study() {
  const document = studies.value;
  const outline = useMemo(() => ask("outline", document), [document]);
  const variant = variantNamed(outline.variant);
  const id = outline.nodes[cursorNode()] ? cursorNode() : 0;
  const { branch, at, step } = useBranch(outline, id, goTo);

  const node = nodeAt(outline, id);
  const line = useSteady(lineTo(outline, branch, at));
  const wholeLine = useSteady(lineTo(outline, branch, branch.length));
  const view = useMemo(() => ask("view", line), [line]);
  const [isReplaying, setReplaying] = useState(false);
  const [isAnalysing, setAnalysing] = useState(false);
  const analysis = useAnalysis(isAnalysing && !view.outcome ? line : null);
  const review = useReview(isAnalysing ? wholeLine : null);
  const failure = analysis.failure ?? review.failure;

  const change = (wanted: StudyChange) => {
    setReplaying(false);
    try {
      amend(id, wanted);
    } catch (why) {
      complain(why);
    }
  };
  const isClosed = node.ending !== null || node.foul !== null;
  const play = (usi: string) => change({ kind: "play", usi });
  const result = node.foul
    ? t(`illegal move: ${node.foul}`, `反則: ${node.foul}`)
    : (node.ending ?? view.outcome?.text);
  const isMainLine = branch.slice(0, at).every((it, ply) => it.children[0] === branch[ply + 1]?.id);
  const editHeaders = () =>
    openDialog(t("About this record", "棋譜の情報"), <HeadersForm outline={outline} node={id} />);

  return (
    <main class="screen study">
      <MoveInput
        line={line}
        view={view}
        home="black"
        seat={(color) => ({ name: sideOf(outline.players, color) })}
        isLocked={isClosed}
        hint={analysis.report?.lines[0]?.moves[0]}
        onMove={play}
      />
      <div class="panel">
        <div class="buttons row">
          <Button
            onClick={() =>
              openDialog(t("New study", "新しい検討"), <NewStudyForm first={variant.name} />)
            }
          >
            {t("New", "新規")}
          </Button>
          <Button onClick={() => openDialog(t("Open a record", "棋譜を開く"), <OpenForm />)}>
            {t("Open", "開く")}
          </Button>
          <Button onClick={() => offerSaving(document)}>{t("Save", "書き出す")}</Button>
          <Button onClick={async () => offerLink(await recordLink(document, id))}>
            {t("Link", "リンク")}
          </Button>
          <Button pressed={isAnalysing} onClick={() => setAnalysing(!isAnalysing)}>
            {t("Analyse", "解析")}
          </Button>
        </div>
        <Replay
          at={at}
          last={branch.length - 1}
          isPlaying={isReplaying}
          setPlaying={setReplaying}
          onStep={step}
        />
        <CommentBox
          text={node.comment}
          isStart={id === 0}
          onFocus={() => setReplaying(false)}
          onType={(text) => change({ kind: "comment", text })}
        />
        <p role="status" class="status over foremost">
          {result && sentence(result)}
        </p>
        {failure && <FailureNote failure={failure} />}
        {isAnalysing && (
          <>
            {!view.outcome && (
              <BestLines
                variant={variant}
                report={analysis.report}
                onPlay={isClosed ? undefined : play}
              />
            )}
            <Graph variant={variant} assessments={review.assessments} at={at} onStep={step} />
            <MistakeNote mistake={review.assessments[at - 1]?.mistake} />
          </>
        )}
        <OpeningNames line={line} />
        {outline.nodes.length > 1 ? (
          <Tree
            outline={outline}
            branch={branch}
            assessments={review.assessments}
            current={id}
            onGo={goTo}
          />
        ) : (
          <p class="welcome">
            {t(
              "Open, drop or paste a game record, or make moves on the board. Your earlier studies are on the shelf.",
              "棋譜を開くか、ドロップか貼り付けをしてください。盤上で指すこともできます。これまでの検討は保存棚にあります。",
            )}
          </p>
        )}
        <div class="buttons row">
          <UndoButtons history={studies.entry.history} onStep={retrace} />
          <Button onClick={editHeaders}>{t("Players and date", "対局者と日付")}</Button>
        </div>
        <div class="buttons halves">
          <Button disabled={isMainLine} onClick={() => change({ kind: "promote" })}>
            {t("Make main line", "本譜にする")}
          </Button>
          <Button
            once
            disabled={outline.nodes.length === 1}
            onClick={() => change({ kind: "delete" })}
          >
            {t("Delete from here", "ここから削除")}
          </Button>
          <Button
            disabled={!!view.outcome}
            onClick={() => offerGame({ line, turn: view.board.turn })}
          >
            {t("Play on from here", "ここから対局")}
          </Button>
          <Button onClick={() => editPosition({ variant: outline.variant, sfen: view.board.sfen })}>
            {t("Edit position", "局面を編集")}
          </Button>
        </div>
      </div>
    </main>
  );
}

function MistakeNote({ mistake }: { mistake?: Assessment["mistake"] }) {
  const better = mistake && moveText(mistake.better);
  return (
    <p class="advice">
      {mistake &&
        t(
          `${capitalised(mistake.name)}. Better was ${better}.`,
          `${mistake.name}。最善は${better}でした。`,
        )}
    </p>
  );
}

function NewStudyForm({ first }: { first: string }) {
  const [variant, setVariant] = useState(first);
  const begin = () => {
    studies.open(studies.addBlank(documentOf(evenLine(variant))));
    closeDialog();
  };
  return (
    <>
      <VariantSelect value={variant} onChange={setVariant} />
      <p class="quiet">
        {t("The study that is open stays on the shelf.", "いまの検討は保存棚に残ります。")}
      </p>
      <Button primary onClick={begin}>
        {t("Start", "始める")}
      </Button>
    </>
  );
}
