// Saving a record in any format, with what the format would lose.

import { useState } from "preact/hooks";
import { reasonOf } from "../library/instance";
import { t } from "../library/language";
import type { Document } from "../library/protocol";
import { ask, catalogue } from "../library/rules";
import { Button, CopyButton, Select } from "../shell/controls";
import { openDialog } from "../shell/Dialog";
import { download } from "../shell/download";
import { sentence } from "../shell/wording";

const titles = (): Record<string, string> => ({
  psn: t("PSN (Western notation)", "PSN（英語式の表記）"),
  kif: "KIF (Shift_JIS)",
  kifu: "KIF (UTF-8)",
  ki2: "KI2 (Shift_JIS)",
  ki2u: "KI2 (UTF-8)",
  pgn: "PGN (XBoard)",
  forum: t("Forum post", "掲示板の投稿"),
  bod: t("BOD (the start only)", "BOD（開始局面のみ）"),
  csa22: "CSA 2.2",
  lishogi: t("Link to lishogi", "lishogi へのリンク"),
});

function write(document: Document, format: string) {
  try {
    return ask("write", { document, format });
  } catch (why) {
    return reasonOf(why);
  }
}

export function offerSaving(document: Document) {
  openDialog(t("Save", "書き出す"), <SaveForm document={document} />);
}

function SaveForm({ document }: { document: Document }) {
  const [format, setFormat] = useState(t("psn", "kif"));
  const file = write(document, format);
  const options = catalogue().formats.map((it) => [it, titles()[it] ?? it.toUpperCase()] as const);
  return (
    <>
      <Select label={t("Format", "形式")} value={format} options={options} onChange={setFormat} />
      {typeof file === "string" ? (
        <p class="refusal">{sentence(file)}</p>
      ) : (
        <>
          <textarea readOnly rows={9} aria-label={t("Record", "棋譜")} value={file.text} />
          {file.losses.length > 0 && (
            <p class="refusal">
              {t(
                `Writing in this format ${file.losses.join("; ")}.`,
                file.losses.map(sentence).join(""),
              )}
            </p>
          )}
          <div class="buttons">
            <Button primary onClick={() => download(file.name, new Uint8Array(file.bytes))}>
              {t("Download", "ダウンロード")}
            </Button>
            <CopyButton text={file.text} />
          </div>
        </>
      )}
    </>
  );
}
