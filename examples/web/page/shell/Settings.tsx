// The settings dialog.

import { PieceImage } from "../board/PieceImage";
import { faceOf, variantNamed } from "../library/rules";
import { type Settings, settings } from "../state/settings";
import { Segments } from "./controls";

type Options<K extends keyof Settings> = [Settings[K], string][];

function Setting<K extends keyof Settings>(props: { name: K; label: string; options: Options<K> }) {
  const change = (value: Settings[K]) => {
    settings.value = { ...settings.value, [props.name]: value };
  };
  return <Segments {...props} value={settings.value[props.name]} onChange={change} />;
}

const SWITCH: [boolean, string][] = [
  [true, "On"],
  [false, "Off"],
];
const PIECES: Options<"pieces"> = [
  ["kanji", "Kanji"],
  ["both", "Kanji with letters"],
  ["western", "Western"],
];
const THEMES: Options<"theme"> = [
  ["auto", "As the device"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const NOTATIONS: Options<"notation"> = [
  ["western", "P-7f"],
  ["japanese", "▲７六歩"],
];

export function SettingsForm() {
  return (
    <>
      <Setting name="pieces" label="Pieces" options={PIECES} />
      <div class="sample">
        {["K", "R", "G", "P", "+P"].map((kind) => (
          <PieceImage key={kind} face={faceOf(variantNamed("shogi"), kind)} />
        ))}
      </div>
      <Setting name="theme" label="Board" options={THEMES} />
      <Setting name="notation" label="Notation: Western or Japanese" options={NOTATIONS} />
      <div class="pair">
        <Setting name="coordinates" label="Coordinates" options={SWITCH} />
        <Setting name="sound" label="Move sound" options={SWITCH} />
      </div>
    </>
  );
}
