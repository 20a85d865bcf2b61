// Dragging a piece from one spot to another, by mouse, pen or finger.

import { useRef, useState } from "preact/hooks";
import type { Spot } from "../library/protocol";

/** A press that moves less than this many pixels is a click. */
const SLACK = 8;

type Drag = { from: Spot; x: number; y: number; width: number };

export function useDrag(onLift: (from: Spot) => void, onDrop: (to: Spot) => void) {
  const press = useRef<Drag | null>(null);
  const hasDragged = useRef(false);
  const [drag, setDrag] = useState<Drag | null>(null);

  const release = () => {
    press.current = null;
    setDrag(null);
  };
  const handlers = {
    onPointerDown(event: PointerEvent) {
      hasDragged.current = false;
      const button = (event.target as Element).closest<HTMLElement>("[data-spot].movable");
      const from = button?.dataset.spot;
      if (!button || !from || event.button !== 0 || !event.isPrimary) return;
      button.setPointerCapture(event.pointerId);
      press.current = { from, x: event.clientX, y: event.clientY, width: button.offsetWidth };
    },
    onPointerMove({ clientX: x, clientY: y }: PointerEvent) {
      const start = press.current;
      if (!start || (!hasDragged.current && Math.hypot(x - start.x, y - start.y) < SLACK)) return;
      if (!hasDragged.current) onLift(start.from);
      hasDragged.current = true;
      setDrag({ ...start, x, y });
    },
    onPointerUp({ clientX, clientY }: PointerEvent) {
      const under = document.elementFromPoint(clientX, clientY);
      const to = under?.closest<HTMLElement>("[data-spot]")?.dataset.spot;
      const from = hasDragged.current && press.current?.from;
      release();
      if (from && to && to !== from) onDrop(to);
    },
    onPointerCancel: release,
  };
  /** Whether a click just ends a drag. A keyboard click, whose `detail` is 0, never does. */
  const endsDrag = (click: MouseEvent) => hasDragged.current && click.detail > 0;
  return { drag, handlers, endsDrag };
}
