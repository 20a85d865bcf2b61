// The position editor.

import { useMemo, useState } from "preact/hooks";
import { explainPiece } from "../board/PieceCard";
import { Table } from "../board/Table";
import { t } from "../library/language";
import type { Color, Place, SetupChange, Spot, Variant } from "../library/protocol";
import { ask, isChessFamily, startOf, variantNamed } from "../library/rules";
import { offerGame } from "../play/NewGame";
import { Button, CopyButton, Segments } from "../shell/controls";
import { confirm, openDialog } from "../shell/Dialog";
import { studyDocument } from "../shell/handover";
import { offerLink, positionLink } from "../shell/links";
import { complain } from "../shell/notices";
import { UndoButtons } from "../shell/UndoButtons";
import { COLORS, sentence, sideName } from "../shell/wording";
import { type Draft, drafts } from "../state/draft";
import { documentOf } from "../state/study";
import { Audit } from "./Audit";
import { Palette, type Tool } from "./Palette";
import { Rights } from "./Rights";
import { SfenField } from "./SfenField";

/**
 * The piece picked up in `draft`. Any change to the position puts it down. Once it has been turned,
 * it can be turned again but no longer moved.
 */
type Selection = { draft: Draft; spot: Spot; isTurned?: boolean };

function edit(change: SetupChange) {
  try {
    drafts.edit({ ...drafts.value, sfen: ask("setup", { ...drafts.value, change }).board.sfen });
  } catch (why) {
    complain(why);
  }
}

function instructions(variant: Variant, tool: Tool, selection?: Selection): string {
  if (tool === "erase") return t("Touch a piece to remove it.", "駒に触れると消えます。");
  if (tool !== "move" && !variant.hasDrops)
    return t("Touch a square to place it.", "マスに触れて置きます。");
  if (tool !== "move") {
    return t(
      "Touch a square to place it, or a hand to add one.",
      "マスに触れて置きます。駒台の駒に触れると増えます。",
    );
  }
  if (selection && isChessFamily(variant)) {
    const again = t("Touch it again to change its side.", "もう一度触れると色が変わります。");
    return selection.isTurned ? again : t("Touch where it goes. ", "行き先に触れます。") + again;
  }
  if (selection?.isTurned)
    return t("Touch it again to turn it further.", "もう一度触れると、さらに変わります。");
  if (selection) {
    return t(
      "Touch where it goes, or touch it again to turn it.",
      "行き先に触れます。もう一度触れると表裏や向きが変わります。",
    );
  }
  return t("Move any piece, or choose one to place.", "駒を動かすか、置く駒を選んでください。");
}

/** Does `act`, but first asks the user if the position has a `fault`. */
function despite(fault: string | null, act: () => void) {
  if (!fault) return act();
  confirm(
    t("Use this position?", "この局面を使いますか？"),
    t("Use it anyway", "このまま使う"),
    act,
    sentence(fault),
  );
}

export function EditorScreen() {
  const draft = drafts.value;
  const variant = variantNamed(draft.variant);
  const { board, fault, playable, kingless, rights } = useMemo(() => ask("setup", draft), [draft]);
  const [chosen, setChosen] = useState<Tool>("move");
  const [color, setColor] = useState<Color>("black");
  const [picked, setPicked] = useState<Selection>();
  const selection = picked?.draft === draft ? picked : undefined;
  const isKnown = typeof chosen === "string" || variant.faces.some((it) => it.kind === chosen.kind);
  const tool = isKnown ? chosen : "move";
  const setTool = (next: Tool) => {
    setChosen(next);
    setPicked(undefined);
  };

  const shiftTo = ({ spot }: Place) => {
    if (selection) edit({ kind: "shift", from: selection.spot, to: spot });
    setPicked(undefined);
  };
  const onTouch = (place: Place) => {
    const { spot, piece, count } = place;
    const isHeld = board.hands.flat().includes(place);
    if (tool === "erase") return edit({ kind: "remove", from: spot });
    if (tool !== "move") {
      if (isHeld) return edit({ kind: "add", to: spot });
      const isSame = piece?.color === color && piece.kind === tool.kind;
      return edit(
        isSame
          ? { kind: "remove", from: spot }
          : { kind: "put", on: spot, piece: { color, ...tool } },
      );
    }
    if (selection?.spot === spot && !isHeld) {
      edit({ kind: "cycle", on: spot });
      return setPicked({ draft: drafts.value, spot, isTurned: true });
    }
    // Only a drag puts a piece on top of another. A touch picks the other one up.
    if (selection && !selection.isTurned && (isHeld || !piece)) return shiftTo(place);
    if (isHeld && count === 0) edit({ kind: "add", to: spot });
    setPicked(count > 0 ? { draft, spot } : undefined);
  };

  const line = { variant: variant.name, start: board.sfen, moves: [] };
  // The composers' rules, in which every move gives check, are those of shogi alone.
  const hasProblems = !isChessFamily(variant);
  const play = () => offerGame({ line, turn: board.turn });
  return (
    <main class="screen editor">
      <Table
        variant={variant}
        board={board}
        home="black"
        marks={{ selected: [selection?.spot] }}
        caption={
          fault ? (
            <span class="refusal">{sentence(fault)}</span>
          ) : (
            instructions(variant, tool, selection)
          )
        }
        showsEmptyHands
        isMovable={({ count }) => tool === "move" && count > 0}
        onTouch={onTouch}
        onLift={({ spot }) => setPicked({ draft, spot })}
        onDrop={shiftTo}
        onCancel={() => setTool("move")}
        onExplain={({ piece }) => piece && explainPiece(variant, piece.kind)}
      />
      <div class="panel">
        <Palette variant={variant} tool={tool} color={color} onTool={setTool} onColor={setColor} />
        <div class="buttons row">
          <UndoButtons history={drafts.entry.history} onStep={(it) => drafts.step(it)} />
          <Button onClick={() => edit({ kind: "clear" })}>{t("Clear", "全部消す")}</Button>
          <Button onClick={() => drafts.edit({ ...draft, sfen: startOf(variant.name) })}>
            {t("Reset", "初期配置")}
          </Button>
        </div>
        <div class="pair">
          <Segments
            label={t("To move", "手番")}
            value={board.turn}
            options={COLORS.map((it) => [it, sideName(variant, it)] as const)}
            onChange={(turn) => edit({ kind: "turn", color: turn })}
          />
          {hasProblems && (
            <Button disabled={!variant.hasDrops} onClick={() => edit({ kind: "spares" })}>
              {t(`Rest to ${variant.sides[1]}`, `残りを${variant.sides[1]}へ`)}
            </Button>
          )}
        </div>
        {rights.length > 0 && (
          <Rights
            variant={variant}
            rights={rights}
            onToggle={(rook) => edit({ kind: "castling", rook })}
          />
        )}
        <div class="buttons">
          {hasProblems && (
            <Button
              disabled={!playable}
              onClick={() => openDialog(t("Mate problem", "詰将棋の検討"), <Audit line={line} />)}
            >
              {t("Solve mate", "詰みを調べる")}
            </Button>
          )}
          <Button
            disabled={!playable}
            onClick={() => despite(fault, () => studyDocument(documentOf(line)))}
          >
            {t("Study it", "検討する")}
          </Button>
          <Button primary disabled={!playable} onClick={() => despite(fault ?? kingless, play)}>
            {t("Play it", "対局する")}
          </Button>
        </div>
        <SfenField />
        <div class="buttons">
          <CopyButton text={board.sfen} />
          <Button onClick={() => offerLink(positionLink(draft))}>{t("Link", "リンク")}</Button>
          <Button
            onClick={() => drafts.open(drafts.addBlank({ ...draft, sfen: startOf(variant.name) }))}
          >
            {t("New position", "新しい局面")}
          </Button>
        </div>
      </div>
    </main>
  );
}
