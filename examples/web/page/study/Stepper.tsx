// The first, previous, next and last buttons for stepping through a line.

import type { ComponentChildren } from "preact";
import { Button, Icon } from "../shell/controls";

type Props = { at: number; last: number; onStep(to: number): void; children?: ComponentChildren };

export function Stepper({ at, last, onStep, children }: Props) {
  const step = (name: "first" | "previous" | "next" | "last", to: number) => (
    <Button label={`Go to ${name} move`} onClick={() => onStep(Math.max(0, Math.min(last, to)))}>
      <Icon name={name} />
    </Button>
  );
  return (
    <div class="stepper">
      {step("first", 0)}
      {step("previous", at - 1)}
      {children}
      {step("next", at + 1)}
      {step("last", last)}
    </div>
  );
}
