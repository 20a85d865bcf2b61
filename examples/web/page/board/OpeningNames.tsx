// The openings and castles that each side has played so far.

import { useMemo } from "preact/hooks";
import { t } from "../library/language";
import type { Line } from "../library/protocol";
import { ask, variantNamed } from "../library/rules";
import { COLORS, sideName, sideOf } from "../shell/wording";
import { Token } from "./PieceImage";

export function OpeningNames({ line }: { line: Line }) {
  const names = useMemo(() => ask("openings", line), [line]);
  const variant = variantNamed(line.variant);
  const named = COLORS.filter((color) => sideOf(names, color).length > 0);
  if (named.length === 0) return null;
  return (
    <ul class="openings" aria-label={t("Openings and castles", "戦法と囲い")}>
      {named.map((color) => (
        <li key={color}>
          <Token variant={variant} color={color} />
          <span class="spoken">{sideName(variant, color)}: </span>
          {sideOf(names, color).join(t(", ", "、"))}
        </li>
      ))}
    </ul>
  );
}
