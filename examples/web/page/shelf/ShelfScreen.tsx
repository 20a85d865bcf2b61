// The list of everything that the user has made: games, studies and positions.

import { useMemo, useState } from "preact/hooks";
import { t } from "../library/language";
import type { Document } from "../library/protocol";
import { ask, isChessFamily, variantNamed } from "../library/rules";
import { playerName, recordOf } from "../play/players";
import { Button } from "../shell/controls";
import { closeDialog, confirm, openDialog } from "../shell/Dialog";
import { download } from "../shell/download";
import { type Screen, show } from "../shell/route";
import { variantTitle } from "../shell/variants";
import { COLORS, counted, positionFormat, sideName } from "../shell/wording";
import { type Draft, drafts } from "../state/draft";
import { type Game, games } from "../state/game";
import type { Entry, Shelf } from "../state/shelf";
import { studies } from "../state/study";
import { offerSaving } from "../study/SaveForm";

/** How the list shows one kind of entry. */
type Kind<T extends object> = {
  shelf: Shelf<T>;
  screen: Screen;
  describe(content: T): string;
  save(content: T): void;
};

const GAMES: Kind<Game> = {
  shelf: games,
  screen: "play",
  describe(game) {
    const variant = variantNamed(game.variant);
    const players = COLORS.map((it) => playerName(game, it) ?? sideName(variant, it)).join(" – ");
    const result = ask("view", game).outcome?.text ?? t("unfinished", "対局中");
    const moves = Math.ceil(game.moves.length / (isChessFamily(variant) ? 2 : 1));
    const parts = [players, counted(moves, "move", "手"), result];
    return [variantTitle(game.variant), ...parts].join(t(", ", "、"));
  },
  save: (game) => offerSaving(recordOf(game)),
};

const STUDIES: Kind<Document> = {
  shelf: studies,
  screen: "study",
  describe(document) {
    const { variant, title } = ask("summary", document);
    return variant === "shogi" ? title : variantTitle(variant) + t(", ", "、") + title;
  },
  save: offerSaving,
};

const POSITIONS: Kind<Draft> = {
  shelf: drafts,
  screen: "editor",
  describe: ({ variant, sfen }) => `${variantTitle(variant)}: ${sfen}`,
  save: ({ variant, sfen }) =>
    download(`${variant}.${positionFormat(variantNamed(variant)).toLowerCase()}`, `${sfen}\n`),
};

export function ShelfScreen() {
  return (
    <main class="page">
      <p class="lead">
        {t(
          "Your studies, games and positions stay in this browser until you delete them.",
          "検討、対局、局面は、削除するまでこのブラウザーに残ります。",
        )}
      </p>
      <Section title={t("Studies", "検討")} kind={STUDIES} />
      <Section title={t("Games", "対局")} kind={GAMES} />
      <Section title={t("Positions", "局面")} kind={POSITIONS} />
    </main>
  );
}

function Section<T extends object>({ title, kind }: { title: string; kind: Kind<T> }) {
  const entries = kind.shelf.entries.sort(([, a], [, b]) => b.changed - a.changed);
  return (
    <section class="shelf" aria-label={title}>
      <h2>{title}</h2>
      {entries.length === 0 && <p class="quiet">{t("None yet.", "まだありません。")}</p>}
      <ul>
        {entries.map(([id, entry]) => (
          <Row key={id} id={id} entry={entry} kind={kind} />
        ))}
      </ul>
    </section>
  );
}

function Row<T extends object>({
  id,
  entry,
  kind,
}: {
  id: string;
  entry: Entry<T>;
  kind: Kind<T>;
}) {
  const { shelf } = kind;
  const description = useMemo(() => kind.describe(entry.content), [entry.content]);
  const title = entry.name || description;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const open = () => {
    shelf.open(id);
    show(kind.screen);
  };
  const rename = () =>
    openDialog(
      t("Rename", "名前の変更"),
      <NameForm name={entry.name} onName={(it) => shelf.rename(id, it)} />,
    );
  const remove = () =>
    confirm(
      t("Delete it for good?", "完全に削除しますか？"),
      t("Delete", "削除"),
      () => shelf.remove(id),
      title,
    );
  return (
    <li>
      <div>
        <button type="button" class="link" onClick={open}>
          {title}
        </button>
        <p class="quiet">
          {new Date(entry.changed).toLocaleString(t("en-GB", "ja"), style)}
          {entry.name && ` · ${description}`}
        </p>
      </div>
      <div class="buttons">
        <Button onClick={rename}>{t("Rename", "名前を変更")}</Button>
        <Button onClick={() => kind.save(entry.content)}>{t("Save", "書き出す")}</Button>
        <Button onClick={remove}>{t("Delete", "削除")}</Button>
      </div>
    </li>
  );
}

function NameForm({ name, onName }: { name: string; onName(name: string): void }) {
  const [text, setText] = useState(name);
  const submit = (event: Event) => {
    event.preventDefault();
    onName(text.trim());
    closeDialog();
  };
  return (
    <form onSubmit={submit}>
      <label class="field">
        <span>{t("Name", "名前")}</span>
        <input type="text" value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <button type="submit" class="button primary">
        {t("Rename", "変更する")}
      </button>
    </form>
  );
}
