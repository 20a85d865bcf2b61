// The lines of a xiangqi board, which run through the middles of its squares.

import type { Variant } from "../library/protocol";
import { fileOf, rankOf } from "../shell/wording";

/** The board looks the same from both sides, so it need not turn with the pieces. */
export function Lines({ variant: { files, ranks, palaces } }: { variant: Variant }) {
  const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);
  const bank = ranks / 2;
  const across = upTo(ranks).map((y) => `M1 ${y}H${files}`);
  const along = upTo(files).map((x) =>
    x === 1 || x === files ? `M${x} 1V${ranks}` : `M${x} 1V${bank}m0 1V${ranks}`,
  );
  const crosses = palaces.map(([a, b]) => {
    const [left, right, top, bottom] = [fileOf(a), fileOf(b), rankOf(a), rankOf(b)];
    return `M${left} ${top}L${right} ${bottom}M${right} ${top}L${left} ${bottom}`;
  });
  return (
    <svg class="lines" viewBox={`.5 .5 ${files} ${ranks}`} aria-hidden="true">
      <path d={[...across, ...along, ...crosses].join("")} />
      {["楚 河", "漢 界"].map((words, half) => (
        <text
          key={words}
          lang="zh-Hant"
          transform={`translate(${1 + ((files - 1) * (1 + 2 * half)) / 4} ${bank + 0.5}) scale(.01)`}
        >
          {words}
        </text>
      ))}
    </svg>
  );
}
