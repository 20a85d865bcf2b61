// Getting a record into the study: from a file, a drop or a paste.

import { useState } from "preact/hooks";
import { reasonOf } from "../library/instance";
import type { Contents, Document, Fault, Opened, Study } from "../library/protocol";
import { assistant } from "../library/thinker";
import { Button } from "../shell/controls";
import { closeDialog, openDialog } from "../shell/Dialog";
import { notify } from "../shell/notices";
import { show } from "../shell/route";
import { sentence } from "../shell/wording";
import { blank, study } from "../state/study";
import { PostViewer } from "./PostViewer";

const MAX_MEGABYTES = 4;

/** Makes a change that throws work away, and offers to undo it. */
export function replaceStudy(next: Study, notice: string) {
  const last = study.peek();
  study.value = next;
  if (last.document.text === blank.text) return;
  notify(notice, () => {
    study.value = last;
  });
}

export function studyDocument(document: Document) {
  closeDialog();
  replaceStudy({ document, node: 0 }, "This replaces the last record in the study.");
  show("study");
}

function studyGame({ document, losses }: Opened) {
  studyDocument(document);
  if (losses.length > 0) openDialog("Opened in part", <p>The page {losses.join("; ")}.</p>);
}

async function openFile(file: Blob, name: string) {
  const refuse = (fault: Fault) => openDialog(`Could not open ${name}`, <Refusal {...fault} />);
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    return refuse({ error: `the page reads files of up to ${MAX_MEGABYTES} MB` });
  }
  try {
    const contents = await assistant.ask("open", [...new Uint8Array(await file.arrayBuffer())]);
    const [first, second] = contents.entries;
    if (!first || second) openDialog("Choose a game", <Chooser {...contents} />);
    else if ("error" in first) refuse(first);
    else studyGame(first);
  } catch (why) {
    refuse({ error: reasonOf(why) });
  }
}

const openText = (text: string) => openFile(new Blob([text]), "the text");

export function acceptDropsAndPastes() {
  const isForField = ({ target }: Event) =>
    target instanceof Element && target.matches("input[type=text], input[type=number], textarea");
  const accept = (event: Event, data: DataTransfer | null) => {
    const file = data?.files[0];
    const text = isForField(event) ? "" : data?.getData("text/plain");
    if (file) openFile(file, file.name);
    else if (text) openText(text);
    else return;
    event.preventDefault();
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("paste", (event) => accept(event, event.clipboardData));
}

export function OpenForm() {
  const [text, setText] = useState("");
  const choose = (file?: File) => file && openFile(file, file.name);
  return (
    <>
      <label class="field">
        <span>A file</span>
        <input type="file" onChange={(event) => choose(event.currentTarget.files?.[0])} />
      </label>
      <label class="field">
        <span>Or its text</span>
        <textarea rows={7} value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <p class="quiet">
        KIF, KI2, CSA, JKF, USI, SFEN, PSN, PGN or a forum post. You can also drop or paste one
        anywhere on the page.
      </p>
      <Button primary disabled={!text.trim()} onClick={() => openText(text)}>
        Open the text
      </Button>
    </>
  );
}

function Refusal({ error, excerpt, post }: Fault) {
  return (
    <>
      <p class="refusal">{sentence(error)}</p>
      {excerpt && <pre>{excerpt}</pre>}
      {post && (
        <Button onClick={() => openDialog("Forum post", <PostViewer post={post} />)}>
          Replay the post without rules
        </Button>
      )}
    </>
  );
}

function Chooser({ entries, hasMore }: Contents) {
  return (
    <>
      {hasMore && <p class="quiet">These are the first {entries.length} games of the file.</p>}
      <ol class="games">
        {entries.map((entry) => (
          <li key={entry}>
            {"error" in entry ? (
              <Refusal {...entry} />
            ) : (
              <button type="button" class="link" onClick={() => studyGame(entry)}>
                {entry.title}
              </button>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
