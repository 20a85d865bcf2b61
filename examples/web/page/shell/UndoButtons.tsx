// The Undo and Redo buttons, and their keys.

import { useEffect } from "preact/hooks";
import { t } from "../library/language";
import type { Direction, History } from "../state/history";
import { Button, Icon } from "./controls";

type Props = { history: History; onStep(direction: Direction): void };

export function UndoButtons({ history, onStep }: Props) {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const isInField = (event.target as Element).closest("input[type=text], textarea, dialog");
      if (isInField || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
      event.preventDefault();
      onStep(key === "y" || event.shiftKey ? "redo" : "undo");
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [onStep]);

  const button = (direction: Direction, label: string) => (
    <Button
      label={label}
      disabled={history[direction].length === 0}
      onClick={() => onStep(direction)}
    >
      <Icon name={direction} />
    </Button>
  );
  return (
    <>
      {button("undo", t("Undo", "元に戻す"))}
      {button("redo", t("Redo", "やり直す"))}
    </>
  );
}
