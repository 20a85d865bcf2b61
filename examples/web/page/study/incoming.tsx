// Getting a record or a position into the page: from a file, a drop, a paste or a link.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reasonOf } from "../library/instance";
import { t } from "../library/language";
import type { Contents, Fault, Opened } from "../library/protocol";
import { ask } from "../library/rules";
import { assistant } from "../library/thinker";
import { Button } from "../shell/controls";
import { openDialog } from "../shell/Dialog";
import { editPosition, studyDocument } from "../shell/handover";
import { unpackRecord } from "../shell/links";
import { sentence } from "../shell/wording";
import { PostViewer } from "./PostViewer";

const MAX_MEGABYTES = 4;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;
const LINK = /#(study|editor)\?(\S+)$/;

/** The text in the Open dialog. It outlasts the dialog until it has been opened. */
const typed = signal("");

function studyGame({ document, losses }: Opened, node = 0) {
  studyDocument(document, node);
  if (losses.length === 0) return;
  const lost = t(`The page ${losses.join("; ")}.`, losses.map(sentence).join(""));
  openDialog(t("Opened in part", "一部だけ読み込みました"), <p>{lost}</p>);
}

/** Returns the fault, if the file cannot be opened. */
async function openFile(file: Blob, node = 0): Promise<Fault | undefined> {
  if (file.size > MAX_BYTES) {
    const limit = `${MAX_MEGABYTES} MB`;
    return {
      error: t(`the page reads files of up to ${limit}`, `読み込めるのは ${limit} までです`),
    };
  }
  const contents = await assistant.ask("open", [...new Uint8Array(await file.arrayBuffer())]);
  const [first, second] = contents.entries;
  if (!first || second) openDialog(t("Choose a game", "棋譜を選ぶ"), <Chooser {...contents} />);
  else if ("error" in first) return first;
  else studyGame(first, node);
}

async function openLink(screen: string, fields: URLSearchParams): Promise<Fault | undefined> {
  if (screen === "editor") {
    const variant = ask(
      "variant",
      fields.get("variant") ?? (fields.has("fen") ? "chess" : "shogi"),
    ).name;
    const pasted = ask("paste", {
      variant,
      text: fields.get("sfen") ?? fields.get("fen") ?? "startpos",
    });
    if ("error" in pasted) return { error: pasted.error };
    editPosition({ variant, sfen: pasted.sfen });
    return;
  }
  const record = fields.get("record");
  const text = await (record
    ? unpackRecord(record, MAX_BYTES).catch(() => null)
    : fields.get("text"));
  if (!text)
    return { error: t("the link is cut short or damaged", "リンクが途切れているか、壊れています") };
  const move = Number(fields.get("move"));
  return openFile(new Blob([text]), Number.isSafeInteger(move) && move > 0 ? move : 0);
}

function openText(text: string): Promise<Fault | undefined> {
  const [, screen, query] = (/^\S+$/.test(text.trim()) && LINK.exec(text.trim())) || [];
  return screen ? openLink(screen, new URLSearchParams(query)) : openFile(new Blob([text]));
}

const faultOf = (opening: Promise<Fault | undefined>) =>
  opening.catch((why): Fault => ({ error: reasonOf(why) }));

async function showFault(opening: Promise<Fault | undefined>, name: string) {
  const fault = await faultOf(opening);
  if (fault) openDialog(t(`Could not open ${name}`, `${name}を開けません`), <Refusal {...fault} />);
}

export function followLinks() {
  const follow = () => {
    const link = location.hash;
    if (!LINK.test(link)) return;
    // Otherwise a reload would open the link again, in place of the user's changes.
    history.replaceState(null, "", link.split("?")[0]);
    showFault(openText(link), t("the link", "リンク"));
  };
  addEventListener("hashchange", follow);
  follow();
}

export function acceptDropsAndPastes() {
  const isForField = ({ target }: Event) =>
    target instanceof Element && target.matches("input[type=text], input[type=number], textarea");
  const accept = (event: Event, data: DataTransfer | null) => {
    const file = data?.files[0];
    const text = isForField(event) ? "" : data?.getData("text/plain");
    if (file) showFault(openFile(file), file.name);
    else if (text) showFault(openText(text), t("the text", "テキスト"));
    else return;
    event.preventDefault();
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("paste", (event) => accept(event, event.clipboardData));
}

export function OpenForm() {
  const [fault, setFault] = useState<Fault>();
  const end = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (fault) end.current?.scrollIntoView({ block: "nearest" });
  }, [fault]);
  const choose = async (file?: File) => file && setFault(await faultOf(openFile(file)));
  const submit = async () => {
    const found = await faultOf(openText(typed.value));
    if (!found) typed.value = "";
    setFault(found);
  };
  const type = (text: string) => {
    typed.value = text;
  };
  return (
    <>
      <label class="field">
        <span>{t("A file", "ファイル")}</span>
        <input type="file" onChange={(event) => choose(event.currentTarget.files?.[0])} />
      </label>
      <label class="field">
        <span>{t("Or its text", "または棋譜のテキスト")}</span>
        <textarea
          rows={6}
          value={typed.value}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </label>
      {fault ? (
        <div ref={end}>
          <Refusal {...fault} />
        </div>
      ) : (
        <p class="quiet">
          {t(
            "KIF, KI2, CSA, JKF, USI, SFEN, PSN, PGN, FEN, a link or a forum post. You can also drop or paste one anywhere on the page.",
            "KIF、KI2、CSA、JKF、USI、SFEN、PSN、PGN、FEN、リンク、掲示板の投稿を読めます。ページ上へのドロップや貼り付けでも開けます。",
          )}
        </p>
      )}
      <Button primary once disabled={!typed.value.trim()} onClick={submit}>
        {t("Open the text", "テキストを開く")}
      </Button>
    </>
  );
}

function Refusal({ error, excerpt, post }: Fault) {
  const [before, fault, after] = excerpt ?? [];
  return (
    <>
      <p class="refusal">{sentence(error)}</p>
      {excerpt && (
        <pre>
          {before}
          <mark>{fault || " "}</mark>
          {after}
        </pre>
      )}
      {post && (
        <Button
          onClick={() => openDialog(t("Forum post", "掲示板の投稿"), <PostViewer post={post} />)}
        >
          {t("Replay the post without rules", "ルールなしで再生する")}
        </Button>
      )}
    </>
  );
}

function Chooser({ entries, hasMore }: Contents) {
  const count = entries.length;
  const note = t(
    `These are the first ${count} games of the file.`,
    `ファイルの最初の${count}局です。`,
  );
  return (
    <>
      {hasMore && <p class="quiet">{note}</p>}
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
