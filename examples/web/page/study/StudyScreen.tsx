// The screen for reading, annotating and analysing a record.

import { useMemo, useState } from "preact/hooks";
import { MoveInput } from "../board/MoveInput";
import type { Outline, StudyChange } from "../library/protocol";
import { ask } from "../library/rules";
import { offerGame } from "../play/NewGame";
import { Button } from "../shell/controls";
import { openDialog } from "../shell/Dialog";
import { complain } from "../shell/notices";
import { show } from "../shell/route";
import { sentence, sideOf, variantTitle } from "../shell/wording";
import { draft } from "../state/draft";
import { study } from "../state/study";
import { BestLines, useAnalysis } from "./Analysis";
import { lineTo, nodeAt, useBranch } from "./branch";
import { Graph } from "./Graph";
import { OpenForm, replaceStudy } from "./opening";
import { Replay } from "./Replay";
import { SaveForm } from "./SaveForm";
import { Tree } from "./Tree";

const amended = (change: StudyChange) => ask("amend", { study: study.value, change });

function amend(change: StudyChange) {
  try {
    study.value = amended(change);
  } catch (why) {
    complain(why);
  }
}

function go(node: number) {
  study.value = { ...study.value, node };
}

/** Returns the same object while `value` is equal in content, so that effects do not rerun. */
function useSteady<T>(value: T): T {
  const text = JSON.stringify(value);
  return useMemo(() => JSON.parse(text), [text]);
}

export function StudyScreen() {
  const { document, node: id } = study.value;
  const outline = useMemo(() => ask("outline", document), [document]);
  const { branch, at, step } = useBranch(outline, id, go);

  const node = nodeAt(outline, id);
  const line = useSteady(lineTo(outline, branch, at));
  const view = useMemo(() => ask("view", line), [line]);
  const [isAnalysing, setAnalysing] = useState(false);
  const report = useAnalysis(isAnalysing ? line : null);

  const isClosed = node.ending !== null || node.foul !== null;
  const play = (usi: string) => amend({ kind: "play", usi });
  const result = node.foul ? `illegal move: ${node.foul}` : (node.ending ?? view.outcome?.text);
  const isMainLine = branch.slice(0, at).every((it, ply) => it.children[0] === branch[ply + 1]?.id);
  const edit = () => {
    draft.value = { variant: outline.variant, sfen: view.board.sfen };
    show("editor");
  };

  return (
    <main class="screen">
      <MoveInput
        line={line}
        view={view}
        home="black"
        seat={(color) => ({ name: sideOf(outline.players, color) })}
        isLocked={isClosed}
        hint={report?.lines[0]?.moves[0]}
        onMove={play}
      />
      <div class="panel">
        <Replay at={at} last={branch.length - 1} onStep={step} />
        <div class="buttons">
          <Button onClick={() => openDialog("Open a record", <OpenForm />)}>Open</Button>
          <Button onClick={() => openDialog("Save", <SaveForm document={document} />)}>Save</Button>
          <Button pressed={isAnalysing} onClick={() => setAnalysing(!isAnalysing)}>
            Analyse
          </Button>
        </div>
        {isAnalysing && (
          <>
            <BestLines report={report} onPlay={isClosed ? undefined : play} />
            <Graph line={lineTo(outline, branch, branch.length)} at={at} onStep={step} />
          </>
        )}
        <p role="status" class="status over">
          {result && sentence(result)}
        </p>
        {outline.nodes.length > 1 ? (
          <Tree outline={outline} branch={branch} current={id} onGo={go} />
        ) : (
          <p class="welcome">Open, drop or paste a game record, or make moves on the board.</p>
        )}
        <textarea
          rows={2}
          aria-label="Comment"
          placeholder={id === 0 ? "Comment on the game" : "Comment on this move"}
          value={node.comment}
          onInput={(event) => amend({ kind: "comment", text: event.currentTarget.value })}
        />
        <div class="buttons halves">
          <Button
            disabled={!!view.outcome}
            onClick={() => offerGame({ line, turn: view.board.turn })}
          >
            Play on from here
          </Button>
          <Button onClick={edit}>Edit position</Button>
          <Button disabled={isMainLine} onClick={() => amend({ kind: "promote" })}>
            Make main line
          </Button>
          <Button
            disabled={outline.nodes.length === 1}
            onClick={() => replaceStudy(amended({ kind: "delete" }), "Deleted the moves.")}
          >
            Delete from here
          </Button>
        </div>
        <Headers outline={outline} />
      </div>
    </main>
  );
}

function Headers({ outline }: { outline: Outline }) {
  const headers = [["Game", variantTitle(outline.variant)], ...outline.headers];
  return (
    <details>
      <summary>About this record</summary>
      <dl>
        {headers.map((header) => (
          <div key={header}>
            <dt>{header[0]}</dt>
            <dd>{header[1]}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
