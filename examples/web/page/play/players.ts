// The names of a game's players, and the game as a record.

import { t } from "../library/language";
import type { Color, Document } from "../library/protocol";
import { ask, catalogue } from "../library/rules";
import { COLORS } from "../shell/wording";
import type { Game } from "../state/game";

export function levelName(level: number): string {
  return catalogue().levels[level - 1] ?? `${level}`;
}

export function playerName({ computer, level }: Game, color: Color): string | null {
  const name = t(`Computer (${levelName(level)})`, `コンピューター（${levelName(level)}）`);
  return computer.includes(color) ? name : null;
}

/** As in `2024/05/01 13:05:00`, in the device's time zone. */
function headerDate(millis: number): string {
  const local = new Date(millis - new Date(millis).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replaceAll("-", "/").replace("T", " ");
}

export function recordOf(game: Game): Document {
  const players = COLORS.map((color) => playerName(game, color));
  const date = game.began === null ? null : headerDate(game.began);
  return ask("record", { line: game, players, date, control: game.control, times: game.times });
}
