// Saving a record in any format, with what the format would lose.

import { useMemo, useState } from "preact/hooks";
import { reasonOf } from "../library/instance";
import { t } from "../library/language";
import type { Document, Variant } from "../library/protocol";
import { ask, isChessFamily, variantNamed } from "../library/rules";
import { Button, CopyButton, Select } from "../shell/controls";
import { openDialog } from "../shell/Dialog";
import { download } from "../shell/download";
import { positionFormat, sentence } from "../shell/wording";

const titles = (variant: Variant): Record<string, string> => ({
  psn: t("PSN (Western notation)", "PSN（英語式の表記）"),
  kif: "KIF (Shift_JIS)",
  kifu: "KIF (UTF-8)",
  ki2: "KI2 (Shift_JIS)",
  ki2u: "KI2 (UTF-8)",
  pgn: isChessFamily(variant) ? "PGN" : "PGN (XBoard)",
  usi: isChessFamily(variant) ? "UCI" : "USI",
  sfen: positionFormat(variant),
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
  const variant = useMemo(() => variantNamed(ask("summary", document).variant), [document]);
  const usual = isChessFamily(variant) ? "pgn" : t("psn", "kif");
  const [format, setFormat] = useState(variant.formats.includes(usual) ? usual : "psn");
  const file = write(document, format);
  const options = variant.formats.map(
    (it) => [it, titles(variant)[it] ?? it.toUpperCase()] as const,
  );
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
