// The first, previous, next and last buttons for stepping through a line.

import type { ComponentChildren } from "preact";
import { t } from "../library/language";
import { Button, Icon } from "../shell/controls";

type Props = { at: number; last: number; onStep(to: number): void; children?: ComponentChildren };

export function Stepper({ at, last, onStep, children }: Props) {
  const step = (name: "first" | "previous" | "next" | "last", japanese: string, to: number) => (
    <Button
      label={t(`Go to ${name} move`, japanese)}
      onClick={() => onStep(Math.max(0, Math.min(last, to)))}
    >
      <Icon name={name} />
    </Button>
  );
  return (
    <div class="stepper">
      {step("first", "最初へ", 0)}
      {step("previous", "一手戻る", at - 1)}
      {children}
      {step("next", "一手進む", at + 1)}
      {step("last", "最後へ", last)}
    </div>
  );
}
