// Stepping through a line: by the buttons, by the arrow keys, or automatically.

import { useLayoutEffect, useState } from "preact/hooks";
import { isFreeKey } from "../board/arrows";
import { t } from "../library/language";
import { Button, Icon } from "../shell/controls";
import { pause, useTask } from "../shell/task";
import { Stepper } from "./Stepper";

const SPEEDS = [
  [2500, "Slow", "遅い"],
  [1000, "Normal", "普通"],
  [350, "Fast", "速い"],
] as const;

type Props = {
  at: number;
  last: number;
  isPlaying: boolean;
  setPlaying(isPlaying: boolean): void;
  onStep(to: number): void;
};

export function Replay({ at, last, isPlaying, setPlaying, onStep }: Props) {
  const [millis, setMillis] = useState(1000);
  useTask(
    async (signal) => {
      if (!isPlaying || at >= last) return setPlaying(false);
      await pause(millis, signal);
      onStep(at + 1);
    },
    [isPlaying, millis, at, last, onStep],
  );

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
      if (to === undefined || !isFreeKey(event)) return;
      event.preventDefault();
      if (to >= 0 && to <= last) onStep(to);
    };
    // Listen on the document, which gets the key before the board's listener on the window.
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [at, last, onStep]);

  const toggle = () => {
    if (!isPlaying && at === last) onStep(0);
    setPlaying(!isPlaying);
  };
  const stepByHand = (to: number) => {
    setPlaying(false);
    onStep(to);
  };
  return (
    <div class="replay foremost">
      <Stepper at={at} last={last} onStep={stepByHand}>
        <Button
          label={isPlaying ? t("Stop the replay", "再生を止める") : t("Replay", "再生")}
          onClick={toggle}
        >
          <Icon name={isPlaying ? "pause" : "play"} />
        </Button>
      </Stepper>
      <select
        aria-label={t("Replay speed", "再生の速さ")}
        value={millis}
        onChange={(event) => setMillis(Number(event.currentTarget.value))}
      >
        {SPEEDS.map(([it, english, japanese]) => (
          <option key={it} value={it}>
            {t<string>(english, japanese)}
          </option>
        ))}
      </select>
    </div>
  );
}
