// The headers of the open record: its players, date, event and the rest.

import { useId, useState } from "preact/hooks";
import { t } from "../library/language";
import type { Outline } from "../library/protocol";
import { variantNamed } from "../library/rules";
import { complain } from "../shell/notices";
import { variantTitle } from "../shell/variants";
import { amend } from "../state/study";

/** `node` is the cursor, which stays where it is. */
export function HeadersForm({ outline, node }: { outline: Outline; node: number }) {
  const [black, white] = variantNamed(outline.variant).sides;
  const usual = new Map([
    ["Sente", black],
    ["Gote", white],
    ["Date", t("Date", "開始日時")],
    ["Event", t("Event", "棋戦")],
    ["Site", t("Place", "場所")],
    ["Title", t("Title", "表題")],
    ["Note", t("Note", "備考")],
  ]);
  const rare = new Map([
    ["EndDate", t("End", "終了日時")],
    ["TimeControl", t("Time control", "持ち時間")],
    ["Opening", t("Opening", "戦型")],
    ["Author", t("Author", "作者")],
  ]);
  const keys = new Set([...usual.keys(), ...outline.headers.map(([key]) => key)]);
  const textOf = (key: string) =>
    outline.headers
      .filter(([it]) => it === key)
      .map(([, it]) => it)
      .join("\n");
  return (
    <>
      <p class="quiet">{variantTitle(outline.variant)}</p>
      {[...keys].map((key) => (
        <Header
          key={key}
          name={key}
          label={usual.get(key) ?? rare.get(key) ?? key}
          first={textOf(key)}
          node={node}
        />
      ))}
    </>
  );
}

/** It keeps its own text, because the record trims the spaces that the user is still typing. */
function Header({
  name,
  label,
  first,
  node,
}: {
  name: string;
  label: string;
  first: string;
  node: number;
}) {
  const id = useId();
  const [text, setText] = useState(first);
  const type = ({ currentTarget: { value } }: { currentTarget: { value: string } }) => {
    setText(value);
    try {
      amend(node, { kind: "header", key: name, value });
    } catch (why) {
      complain(why);
    }
  };
  const placeholder = name === "Date" ? "2025/01/31 14:00" : undefined;
  return (
    <div class="header">
      <label for={id}>{label}</label>
      {first.includes("\n") ? (
        <textarea id={id} rows={3} value={text} onInput={type} />
      ) : (
        <input id={id} type="text" value={text} placeholder={placeholder} onInput={type} />
      )}
    </div>
  );
}
