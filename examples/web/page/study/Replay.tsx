// Stepping through a line: by the buttons, by the arrow keys, or automatically.

import { useLayoutEffect, useState } from "preact/hooks";
import { isFreeKey } from "../board/arrows";
import { Button, Icon } from "../shell/controls";
import { pause, useTask } from "../shell/task";
import { Stepper } from "./Stepper";

const MILLIS = { Slow: 2500, Normal: 1000, Fast: 350 };
type Speed = keyof typeof MILLIS;

type Props = { at: number; last: number; onStep(to: number): void };

export function Replay({ at, last, onStep }: Props) {
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState<Speed>("Normal");
  useTask(
    async (signal) => {
      if (!isPlaying || at >= last) return setPlaying(false);
      await pause(MILLIS[speed], signal);
      onStep(at + 1);
    },
    [isPlaying, speed, at, last, onStep],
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
    <div class="replay">
      <Stepper at={at} last={last} onStep={stepByHand}>
        <Button label={isPlaying ? "Stop the replay" : "Replay"} onClick={toggle}>
          <Icon name={isPlaying ? "pause" : "play"} />
        </Button>
      </Stepper>
      <select
        aria-label="Replay speed"
        value={speed}
        onChange={(event) => setSpeed(event.currentTarget.value as Speed)}
      >
        {Object.keys(MILLIS).map((it) => (
          <option key={it}>{it}</option>
        ))}
      </select>
    </div>
  );
}
