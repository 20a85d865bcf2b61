// The dialog with the settings of a new game.

import { useState } from "preact/hooks";
import type { Color, Line, TimeControlMillis } from "../library/protocol";
import { catalogue, startOf } from "../library/rules";
import { Segments, Select, VariantSelect } from "../shell/controls";
import { closeDialog, openDialog } from "../shell/Dialog";
import { notify } from "../shell/notices";
import { show } from "../shell/route";
import { COLORS, capitalised, opponentOf, variantSummary } from "../shell/wording";
import { game, newGame } from "../state/game";

const SIDES = {
  White: ["white"],
  Black: ["black"],
  Both: [...COLORS],
  Neither: [],
} satisfies Record<string, Color[]>;
type Sides = keyof typeof SIDES;

const CLOCKS = ["None", "Blitz", "Byoyomi", "Increment"] as const;
type Clock = { kind: (typeof CLOCKS)[number]; minutes: number; seconds: number };
const BLITZ: TimeControlMillis = { main: 180_000, byoyomi: 0, increment: 2000 };

const CLOCK_NOTES = {
  None: "",
  Blitz: "Three minutes each, and two more seconds after every move.",
  Byoyomi: "Once your minutes are gone, you have these seconds for each move.",
  Increment: "These seconds are added after each of your moves.",
};

function controlOf({ kind, minutes, seconds }: Clock): TimeControlMillis | null {
  if (kind === "None") return null;
  if (kind === "Blitz") return BLITZ;
  const [main, each] = [minutes * 60_000, seconds * 1000];
  return kind === "Byoyomi"
    ? { main, byoyomi: each, increment: 0 }
    : { main, byoyomi: 0, increment: each };
}

function clockOf(control: TimeControlMillis | null): Clock {
  if (!control) return { kind: "None", minutes: 10, seconds: 30 };
  const { main, byoyomi, increment } = control;
  const isBlitz = main === BLITZ.main && increment === BLITZ.increment;
  const kind = byoyomi ? "Byoyomi" : isBlitz ? "Blitz" : "Increment";
  return { kind, minutes: main / 60_000, seconds: (byoyomi + increment) / 1000 };
}

/** Asks for a game's settings. With `from`, it starts in that position, with `turn` to move. */
export function offerGame(from?: { line: Line; turn: Color }) {
  openDialog(from ? "Play on from here" : "New game", <Terms from={from} />);
}

function Terms({ from }: { from?: { line: Line; turn: Color } }) {
  const old = game.peek();
  const computer = from ? [opponentOf(from.turn)] : old.computer;
  const names = Object.keys(SIDES) as Sides[];
  const [variant, setVariant] = useState(old.variant);
  const [handicap, setHandicap] = useState(
    catalogue.handicaps.find((it) => it.sfen === old.start)?.name ?? "",
  );
  const [sides, setSides] = useState(
    names.find((it) => `${SIDES[it]}` === `${computer}`) ?? "White",
  );
  const [level, setLevel] = useState(old.level);
  const [clock, setClock] = useState(clockOf(old.control));

  const begin = (event: Event) => {
    event.preventDefault();
    const line = from?.line ?? { variant, start: startOf(variant, handicap), moves: [] };
    const last = game.peek();
    game.value = newGame(line, { computer: SIDES[sides], level, control: controlOf(clock) });
    closeDialog();
    show("play");
    if (last.moves.length === 0) return;
    notify("This replaces your last game.", () => {
      game.value = last;
    });
  };

  const amount = (label: string, name: "minutes" | "seconds", min: number) => (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        required
        min={min}
        max="600"
        defaultValue={clock[name]}
        onInput={(event) => setClock({ ...clock, [name]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
  const handicaps = catalogue.handicaps.map(
    ({ name }) => [name, capitalised(name.replace(/(?<=\D)-/g, " "))] as const,
  );
  const isByoyomi = clock.kind === "Byoyomi";

  return (
    <form onSubmit={begin}>
      {!from && (
        <>
          <div class="pair">
            <VariantSelect value={variant} onChange={setVariant} />
            {variant === "shogi" && (
              <Select
                label="Handicap"
                value={handicap}
                options={[["", "None"], ...handicaps]}
                onChange={setHandicap}
              />
            )}
          </div>
          <p class="quiet">
            {variant === "shogi" && handicap
              ? "White plays without these pieces, and moves first."
              : variantSummary(variant)}
          </p>
        </>
      )}
      <Segments
        label="The computer plays"
        value={sides}
        options={names.map((it) => [it, it])}
        onChange={setSides}
      />
      {sides !== "Neither" && (
        <Select
          label="Level"
          value={level}
          options={catalogue.levels.map((name, index) => [index + 1, `${index + 1}. ${name}`])}
          onChange={setLevel}
        />
      )}
      <Segments
        label="Clock"
        value={clock.kind}
        options={CLOCKS.map((it) => [it, it])}
        onChange={(kind) => setClock({ ...clock, kind })}
      />
      {(isByoyomi || clock.kind === "Increment") && (
        <div class="pair">
          {amount("Minutes each", "minutes", isByoyomi ? 0 : 1)}
          {amount("Seconds a move", "seconds", isByoyomi ? 1 : 0)}
        </div>
      )}
      {clock.kind !== "None" && <p class="quiet">{CLOCK_NOTES[clock.kind]}</p>}
      <button type="submit" class="button primary">
        Start
      </button>
    </form>
  );
}
