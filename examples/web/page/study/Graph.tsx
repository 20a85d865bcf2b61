// The score after each move of a line, filled in as the engine gets to it.

import { t } from "../library/language";
import type { Assessment, Variant } from "../library/protocol";

type Props = {
  variant: Variant;
  assessments: (Assessment | undefined)[];
  at: number;
  onStep(to: number): void;
};

export function Graph({ variant, assessments, at, onStep }: Props) {
  const { length } = assessments;
  const leads = [assessments[0]?.leads[0], ...assessments.map((it) => it?.leads[1])];
  const known = leads.flatMap((lead, ply) => (lead === undefined ? [] : [[ply, -lead]]));
  const width = Math.max(1, length);
  const points = known.join(" ");

  // A slider would do this itself, but it leaves room for its thumb, and so misses the point.
  const follow = (event: PointerEvent) => {
    const graph = event.currentTarget as SVGElement;
    if (event.type === "pointerdown") graph.setPointerCapture(event.pointerId);
    if (!graph.hasPointerCapture(event.pointerId)) return;
    const box = graph.getBoundingClientRect();
    const ply = Math.round(((event.clientX - box.left) / box.width) * width);
    onStep(Math.max(0, Math.min(length, ply)));
  };
  const progress = t(
    `Score graph: ${known.length} of ${length + 1} positions`,
    `評価値グラフ: ${length + 1}局面中${known.length}局面`,
  );
  return (
    <div class="graph">
      <svg
        viewBox={`0 -1.05 ${width} 2.1`}
        preserveAspectRatio="none"
        role="img"
        onPointerDown={follow}
        onPointerMove={follow}
      >
        <title>{progress}</title>
        <polygon points={`0,0 ${points} ${known.at(-1)?.[0] ?? 0},0`} />
        <path class="axis" d={`M0 0H${width}`} />
        <polyline points={points} />
        <path class="cursor" d={`M${Math.min(at, width)} -2V2`} />
      </svg>
      {variant.sides.map((side) => (
        <span key={side}>{t(`${side} ahead`, `${side}有利`)}</span>
      ))}
      <input
        type="range"
        aria-label={t("Move in the graph", "グラフ上の手数")}
        max={length}
        value={at}
        onInput={(event) => onStep(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
