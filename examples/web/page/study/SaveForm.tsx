// Saving a record in any format, with what the format would lose.

import { useState } from "preact/hooks";
import { reasonOf } from "../library/instance";
import type { Document } from "../library/protocol";
import { ask, catalogue } from "../library/rules";
import { Button, CopyButton, Select } from "../shell/controls";
import { download } from "../shell/download";
import { sentence } from "../shell/wording";

const TITLES: Record<string, string> = {
  psn: "PSN (Western notation)",
  kif: "KIF (Shift_JIS)",
  kifu: "KIF (UTF-8)",
  ki2: "KI2 (Shift_JIS)",
  ki2u: "KI2 (UTF-8)",
  pgn: "PGN (XBoard)",
  forum: "Forum post",
  bod: "BOD (the start only)",
};

function write(document: Document, format: string) {
  try {
    return ask("write", { document, format });
  } catch (why) {
    return reasonOf(why);
  }
}

export function SaveForm({ document }: { document: Document }) {
  const [format, setFormat] = useState("psn");
  const file = write(document, format);
  const options = catalogue.formats.map((it) => [it, TITLES[it] ?? it.toUpperCase()] as const);
  return (
    <>
      <Select label="Format" value={format} options={options} onChange={setFormat} />
      {typeof file === "string" ? (
        <p class="refusal">{sentence(file)}</p>
      ) : (
        <>
          <textarea readOnly rows={9} aria-label="Record" value={file.text} />
          {file.losses.length > 0 && (
            <p class="refusal">Writing in this format {file.losses.join("; ")}.</p>
          )}
          <div class="buttons">
            <Button
              primary
              onClick={() => download(`game.${file.extension}`, new Uint8Array(file.bytes))}
            >
              Download
            </Button>
            <CopyButton text={file.text} what="record" />
          </div>
        </>
      )}
    </>
  );
}
