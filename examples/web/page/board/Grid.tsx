// The squares of the board, with their coordinates.

import type { ComponentChildren } from "preact";
import type { Place, Variant } from "../library/protocol";
import { settings } from "../state/settings";

type GridProps = { variant: Variant; rows: Place[][]; square(place: Place): ComponentChildren };

export function Grid({ variant, rows, square }: GridProps) {
  const { coordinates, notation } = settings.value;
  const rankName = (row: Place[]) => {
    const letter = row[0]?.spot.slice(-1) ?? "";
    const isJapanese = notation === "japanese" && variant.hasJapanese;
    return isJapanese ? "一二三四五六七八九"["abcdefghi".indexOf(letter)] : letter;
  };
  // As on a real board, four dots mark where the promotion zones begin.
  const { zone, files, ranks } = variant;
  const hasStar = (x: number, y: number) =>
    zone > 1 && [zone, files - zone].includes(x + 1) && [zone, ranks - zone].includes(y + 1);
  return (
    <div class={coordinates ? "board" : "board bare"}>
      {coordinates && (
        <div class="files" aria-hidden="true">
          {rows[0]?.map(({ spot }) => (
            <span key={spot}>{Number.parseInt(spot, 10)}</span>
          ))}
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's pattern for arrow keys */}
      <table role="grid" aria-label="Board">
        <tbody>
          {rows.map((row, y) => (
            <tr key={row[0]?.spot} data-row>
              {row.map((place, x) => (
                <td key={place.spot} class={hasStar(x, y) ? "star" : undefined}>
                  {square(place)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {coordinates && (
        <div class="ranks" aria-hidden="true">
          {rows.map((row) => (
            <span key={row[0]?.spot}>{rankName(row)}</span>
          ))}
        </div>
      )}
    </div>
  );
}
