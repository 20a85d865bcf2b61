// The title of a daily screen, with its date and its streak.

import { counted } from "../shell/wording";
import { DAY_MILLIS, lengthOn, type Streak, today } from "../state/daily";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeZone: "UTC" });

export function DayHeading({ title, day, streak }: { title: string; day: number; streak: Streak }) {
  return (
    <div class="heading">
      <div>
        <h2>{title}</h2>
        <p class="quiet">{DATE.format(day * DAY_MILLIS)}</p>
      </div>
      <p class="streak">
        <b>Streak: {counted(lengthOn(streak, Math.min(day, today.value)), "day")}</b>{" "}
        <span class="quiet">Best: {streak.best}</span>
      </p>
    </div>
  );
}
