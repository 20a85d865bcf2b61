// The dialog with the settings of a new game.

import { useState } from "preact/hooks";
import { t } from "../library/language";
import type { Color, Line, TimeControlMillis } from "../library/protocol";
import { catalogue, startOf, variantNamed } from "../library/rules";
import { Segments, Select, VariantSelect } from "../shell/controls";
import { closeDialog, openDialog } from "../shell/Dialog";
import { show } from "../shell/route";
import { variantSummary } from "../shell/variants";
import { COLORS, capitalised, opponentOf } from "../shell/wording";
import { games, newGame } from "../state/game";
import { setRotation } from "../state/settings";

const SIDES = {
  Second: ["white"],
  First: ["black"],
  Both: [...COLORS],
  Neither: [],
} satisfies Record<string, Color[]>;
type Sides = keyof typeof SIDES;

const CLOCKS = ["None", "Blitz", "Byoyomi", "Increment"] as const;
type Clock = { kind: (typeof CLOCKS)[number]; minutes: number; seconds: number };
const BLITZ: TimeControlMillis = { main: 180_000, byoyomi: 0, increment: 2000 };

/** The name of each clock, and how it works. */
const clockWords = (): Record<Clock["kind"], [name: string, note: string]> => ({
  None: [t("None", "なし"), ""],
  Blitz: t(
    ["Blitz", "Three minutes each, and two more seconds after every move."],
    ["早指し", "持ち時間は3分で、一手ごとに2秒増えます。"],
  ),
  Byoyomi: t(
    ["Byoyomi", "Once your minutes are gone, you have these seconds for each move."],
    ["秒読み", "持ち時間がなくなると、一手をこの秒数で指します。"],
  ),
  Increment: t(
    ["Increment", "These seconds are added after each of your moves."],
    ["加算", "一手指すごとに、この秒数が加算されます。"],
  ),
});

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
  openDialog(
    from ? t("Play on from here", "ここから対局") : t("New game", "新しい対局"),
    <Terms from={from} />,
  );
}

function Terms({ from }: { from?: { line: Line; turn: Color } }) {
  const old = games.value;
  const computer = from ? [opponentOf(from.turn)] : old.computer;
  const names = Object.keys(SIDES) as Sides[];
  const [variant, setVariant] = useState(old.variant);
  const [handicap, setHandicap] = useState(
    catalogue().handicaps.find((it) => it.sfen === old.start)?.name ?? "",
  );
  const [sides, setSides] = useState(
    names.find((it) => `${SIDES[it]}` === `${computer}`) ?? "Second",
  );
  const [level, setLevel] = useState(old.level);
  const [clock, setClock] = useState(clockOf(old.control));

  const begin = (event: Event) => {
    event.preventDefault();
    const line = from?.line ?? { variant, start: startOf(variant, handicap), moves: [] };
    const game = newGame(line, { computer: SIDES[sides], level, control: controlOf(clock) });
    games.open(games.addBlank(game));
    setRotation("play", "usual");
    closeDialog();
    show("play");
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
  const handicaps = catalogue().handicaps.map(
    ({ name, title }) => [name, capitalised(title.replace(/(?<=\D)-/g, " "))] as const,
  );
  const [First, Second] = variantNamed(from?.line.variant ?? variant).sides;
  const sideWords = { First, Second, Both: t("Both", "両方"), Neither: t("Neither", "なし") };
  const isByoyomi = clock.kind === "Byoyomi";

  return (
    <form onSubmit={begin}>
      {!from && (
        <>
          <div class="pair">
            <VariantSelect value={variant} onChange={setVariant} />
            {variant === "shogi" && (
              <Select
                label={t("Handicap", "手合割")}
                value={handicap}
                options={[["", t("None", "平手")], ...handicaps]}
                onChange={setHandicap}
              />
            )}
          </div>
          <p class="quiet">
            {variant === "shogi" && handicap
              ? t(
                  "White plays without these pieces, and moves first.",
                  "後手（上手）が駒を落とし、先に指します。",
                )
              : variantSummary(variant)}
          </p>
        </>
      )}
      <Segments
        label={t("The computer plays", "コンピューターが持つ側")}
        value={sides}
        options={names.map((it) => [it, sideWords[it]])}
        onChange={setSides}
      />
      {sides !== "Neither" && (
        <Select
          label={t("Level", "レベル")}
          value={level}
          options={catalogue().levels.map((name, index) => [index + 1, `${index + 1}. ${name}`])}
          onChange={setLevel}
        />
      )}
      <Segments
        label={t("Clock", "持ち時間")}
        value={clock.kind}
        options={CLOCKS.map((it) => [it, clockWords()[it][0]])}
        onChange={(kind) => setClock({ ...clock, kind })}
      />
      {(isByoyomi || clock.kind === "Increment") && (
        <div class="pair">
          {amount(t("Minutes each", "持ち時間（分）"), "minutes", isByoyomi ? 0 : 1)}
          {amount(t("Seconds a move", "一手の秒数"), "seconds", isByoyomi ? 1 : 0)}
        </div>
      )}
      {clock.kind !== "None" && <p class="quiet">{clockWords()[clock.kind][1]}</p>}
      {old.moves.length > 0 && (
        <p class="quiet">
          {t("Your last game stays on the shelf.", "いまの対局は保存棚に残ります。")}
        </p>
      )}
      <button type="submit" class="button primary">
        {t("Start", "対局開始")}
      </button>
    </form>
  );
}
