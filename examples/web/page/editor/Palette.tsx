// The editor's tools: moving, erasing, and a button for each kind of piece.

import { PieceImage, Token } from "../board/PieceImage";
import { t } from "../library/language";
import type { Color, Variant } from "../library/protocol";
import { Button, Icon } from "../shell/controls";
import { faceName, opponentOf, sideName } from "../shell/wording";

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
        <Token variant={variant} color={color} />
        <small>{side}</small>
      </Button>
      {variant.faces.map((face) => (
        <Button
          key={face.kind}
          label={t(`Place ${face.name}`, `${faceName(variant, face, color)}を置く`)}
          pressed={typeof tool !== "string" && tool.kind === face.kind}
          onClick={() => onTool({ kind: face.kind })}
        >
          <PieceImage variant={variant} face={face} color={color} isTurned={color === "white"} />
        </Button>
      ))}
    </div>
  );
}
