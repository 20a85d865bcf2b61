// The squares of the board, with their coordinates.

import type { ComponentChildren } from "preact";
import { t } from "../library/language";
import type { Place, Variant } from "../library/protocol";
import { fileName, rankName } from "../shell/wording";
import { settings } from "../state/settings";
import { Lines } from "./Lines";

type GridProps = { variant: Variant; rows: Place[][]; square(place: Place): ComponentChildren };

export function Grid({ variant, rows, square }: GridProps) {
  const { coordinates, notation } = settings.value;
  // As on a real board, four dots mark where the promotion zones begin.
  const { zone, files, ranks } = variant;
  const hasStar = (x: number, y: number) =>
    zone > 1 &&
    files > 2 * zone + 1 &&
    [zone, files - zone].includes(x + 1) &&
    [zone, ranks - zone].includes(y + 1);
  const isShaded = (x: number, y: number) => variant.look === "chess" && (x + ranks - y) % 2 === 1;
  const markOf = (x: number, y: number) =>
    isShaded(x, y) ? "shaded" : hasStar(x, y) ? "star" : undefined;
  return (
    <div class={coordinates ? "board" : "board bare"}>
      {coordinates && (
        <div class="files" aria-hidden="true">
          {rows[0]?.map(({ spot }) => (
            <span key={spot}>{fileName(variant, spot)}</span>
          ))}
        </div>
      )}
      {variant.look === "xiangqi" && <Lines variant={variant} />}
      {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's pattern for arrow keys */}
      <table role="grid" aria-label={t("Board", "盤")}>
        <tbody>
          {rows.map((row, y) => (
            <tr key={row[0]?.spot} data-row>
              {row.map((place, x) => (
                <td key={place.spot} class={markOf(x, y)}>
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
            <span key={row[0]?.spot}>{rankName(variant, row[0]?.spot ?? "", notation)}</span>
          ))}
        </div>
      )}
    </div>
  );
}
