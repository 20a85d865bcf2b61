// The editor's tools: moving, erasing, and a button for each kind of piece.

import { PieceImage } from "../board/PieceImage";
import { t } from "../library/language";
import type { Color, Variant } from "../library/protocol";
import { Button, Icon } from "../shell/controls";
import { opponentOf, sideName } from "../shell/wording";

export type Tool = "move" | "erase" | { kind: string };

type Props = {
  variant: Variant;
  tool: Tool;
  color: Color;
  onTool(tool: Tool): void;
  onColor(color: Color): void;
};

export function Palette({ variant, tool, color, onTool, onColor }: Props) {
  const side = sideName(variant, color);
  const plain = (name: "move" | "erase", label: string) => (
    <Button label={label} pressed={tool === name} onClick={() => onTool(name)}>
      <Icon name={name} />
    </Button>
  );
  return (
    <div class="palette foremost">
      {plain("move", t("Move", "動かす"))}
      {plain("erase", t("Erase", "消す"))}
      <Button
        label={t(
          `Placing for ${side}; change sides`,
          `${side}の駒を置きます。押すと切り替わります`,
        )}
        onClick={() => onColor(opponentOf(color))}
      >
        <i class={`token ${color}`} />
        <small>{side}</small>
      </Button>
      {variant.faces.map((face) => (
        <Button
          key={face.kind}
          label={t(`Place ${face.name}`, `${face.name}を置く`)}
          pressed={typeof tool !== "string" && tool.kind === face.kind}
          onClick={() => onTool({ kind: face.kind })}
        >
          <PieceImage face={face} isTurned={color === "white"} />
        </Button>
      ))}
    </div>
  );
}
