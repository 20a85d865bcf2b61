// The position editor.

import { useMemo, useState } from "preact/hooks";
import { PieceImage } from "../board/PieceImage";
import { Table } from "../board/Table";
import { reasonOf } from "../library/instance";
import type { Color, Place, SetupChange, Spot } from "../library/protocol";
import { ask, startOf, variantNamed } from "../library/rules";
import { offerGame } from "../play/NewGame";
import { Button, CopyButton, Segments, VariantSelect } from "../shell/controls";
import { complain } from "../shell/notices";
import { COLORS, capitalised, sentence } from "../shell/wording";
import { draft } from "../state/draft";
import { documentOf } from "../state/study";
import { studyDocument } from "../study/opening";

/** The selected tool: move, erase, or place a piece of one kind. */
type Tool = "move" | "erase" | { kind: string };

const SIDES = COLORS.map((it) => [it, capitalised(it)] as const);

function edit(change: SetupChange) {
  try {
    draft.value = { ...draft.value, sfen: ask("setup", { ...draft.value, change }).board.sfen };
  } catch (why) {
    complain(why);
  }
}

function reset(variant: string) {
  draft.value = { variant, sfen: startOf(variant) };
}

function instructions(tool: Tool, selected?: Spot): string {
  if (tool === "erase") return "Touch a piece to remove it.";
  if (tool !== "move") return "Touch a square to place the piece, or a piece in hand to add one.";
  if (selected) return "Touch where it goes, or touch it again to turn it over or round.";
  return "Move any piece anywhere, or choose one to place.";
}

export function EditorScreen() {
  const current = draft.value;
  const variant = variantNamed(current.variant);
  const { board, fault, playable } = useMemo(() => ask("setup", current), [current]);
  const [chosen, setChosen] = useState<Tool>("move");
  const [color, setColor] = useState<Color>("black");
  const [selected, setSelected] = useState<Spot>();
  const isKnown = typeof chosen === "string" || variant.faces.some((it) => it.kind === chosen.kind);
  const tool = isKnown ? chosen : "move";
  const setTool = (next: Tool) => {
    setChosen(next);
    setSelected(undefined);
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
    if (selected === spot && !isHeld) return edit({ kind: "cycle", on: spot });
    if (selected) edit({ kind: "shift", from: selected, to: spot });
    else if (isHeld && count === 0) edit({ kind: "add", to: spot });
    setSelected(!selected && count > 0 ? spot : undefined);
  };

  const line = { variant: variant.name, start: board.sfen, moves: [] };
  return (
    <main class="screen">
      <Table
        variant={variant}
        board={board}
        home="black"
        marks={{ selected: [selected] }}
        caption={
          fault ? <span class="refusal">{sentence(fault)}</span> : instructions(tool, selected)
        }
        showsEmptyHands
        isMovable={({ count }) => tool === "move" && count > 0}
        onTouch={onTouch}
        onLift={({ spot }) => setSelected(spot)}
        onCancel={() => setTool("move")}
      />
      <div class="panel">
        <div class="buttons halves">
          <Button pressed={tool === "move"} onClick={() => setTool("move")}>
            Move
          </Button>
          <Button pressed={tool === "erase"} onClick={() => setTool("erase")}>
            Erase
          </Button>
        </div>
        <div class="palette">
          {variant.faces.map((face) => (
            <Button
              key={face.kind}
              label={`Place ${face.name}`}
              pressed={typeof tool !== "string" && tool.kind === face.kind}
              onClick={() => setTool({ kind: face.kind })}
            >
              <PieceImage face={face} isTurned={color === "white"} />
            </Button>
          ))}
        </div>
        <div class="pair">
          <Segments label="Place for" value={color} options={SIDES} onChange={setColor} />
          <Segments
            label="To move"
            value={board.turn}
            options={SIDES}
            onChange={(turn) => edit({ kind: "turn", color: turn })}
          />
        </div>
        <div class="buttons">
          <Button onClick={() => edit({ kind: "clear" })}>Clear</Button>
          <Button onClick={() => reset(variant.name)}>Reset</Button>
          <Button disabled={!variant.hasDrops} onClick={() => edit({ kind: "spares" })}>
            Rest to White
          </Button>
        </div>
        <VariantSelect value={variant.name} onChange={reset} />
        <SfenField sfen={board.sfen} />
        <div class="buttons">
          <CopyButton text={board.sfen} what="SFEN" />
          <Button disabled={!playable} onClick={() => studyDocument(documentOf(line))}>
            Study it
          </Button>
          <Button
            primary
            disabled={!playable}
            onClick={() => offerGame({ line, turn: board.turn })}
          >
            Play it
          </Button>
        </div>
      </div>
    </main>
  );
}

/** Keeps the text and the board in step. The board changes once the text is a valid SFEN. */
function SfenField({ sfen }: { sfen: string }) {
  const [typed, setTyped] = useState<{ text: string; sfen: string; error?: string }>();
  const shown = typed?.sfen === sfen ? typed : undefined;
  const type = (text: string) => {
    try {
      const next = { ...draft.value, sfen: text };
      draft.value = { ...next, sfen: ask("setup", next).board.sfen };
      setTyped({ text, sfen: draft.value.sfen });
    } catch (why) {
      setTyped({ text, sfen, error: reasonOf(why) });
    }
  };
  return (
    <div class="field">
      <label for="sfen">SFEN</label>
      <textarea
        id="sfen"
        rows={2}
        spellcheck={false}
        aria-invalid={!!shown?.error}
        value={shown?.text ?? sfen}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <p class="refusal" aria-live="polite">
        {shown?.error && sentence(shown.error)}
      </p>
    </div>
  );
}
