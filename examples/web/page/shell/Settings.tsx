// The settings dialog.

import { PieceImage } from "../board/PieceImage";
import { t } from "../library/language";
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

export function SettingsForm() {
  const shogi = variantNamed("shogi");
  const automatic = t("As the device", "端末に合わせる");
  const switches: [boolean, string][] = [
    [true, t("On", "オン")],
    [false, t("Off", "オフ")],
  ];
  return (
    <>
      <Setting
        name="language"
        label={t("Language", "言語")}
        options={[
          ["auto", t("As the browser", "自動")],
          ["english", "English"],
          ["japanese", "日本語"],
        ]}
      />
      <Setting
        name="pieces"
        label={t("Pieces", "駒")}
        options={[
          ["kanji", t("Kanji", "漢字")],
          ["both", t("Kanji with letters", "漢字と英字")],
          ["western", t("Western", "英字")],
        ]}
      />
      <div class="sample">
        {["K", "R", "G", "P", "+P"].map((kind) => (
          <PieceImage key={kind} variant={shogi} face={faceOf(shogi, kind)} />
        ))}
      </div>
      <Setting
        name="theme"
        label={t("Board", "配色")}
        options={[
          ["auto", automatic],
          ["light", t("Light", "ライト")],
          ["dark", t("Dark", "ダーク")],
        ]}
      />
      <Setting
        name="notation"
        label={t("Notation: Western or Japanese", "指し手の表記")}
        options={[
          ["western", "P-7f"],
          ["japanese", "▲７六歩"],
        ]}
      />
      <div class="pair">
        <Setting name="coordinates" label={t("Coordinates", "座標")} options={switches} />
        <Setting name="sound" label={t("Move sound", "駒音")} options={switches} />
      </div>
    </>
  );
}
