// What the two daily screens share: the date, the streak, and the way on to today.

import { t } from "../library/language";
import { Button } from "../shell/controls";
import { confirm } from "../shell/Dialog";
import { counted } from "../shell/wording";
import { type Challenge, DAY_MILLIS, isSettled, liveLength, streaks, today } from "../state/daily";

type Day = { name: Challenge; day: number };

export function DayHeading({ name, day }: Day) {
  const date = new Intl.DateTimeFormat(t("en-GB", "ja"), { dateStyle: "long", timeZone: "UTC" });
  const title = name === "game" ? t("Daily game", "今日の一局") : t("Daily puzzle", "今日の詰将棋");
  return (
    <div class="heading">
      <div>
        <h2>{title}</h2>
        <p class="quiet">{date.format(day * DAY_MILLIS)}</p>
      </div>
      <p class="streak">
        <b>
          {t("Streak", "連続")}: {counted(liveLength(name, day), "day", "日")}
        </b>{" "}
        <span class="quiet">
          {t("Best", "最高")}: {streaks.value[name].best}
        </span>
      </p>
    </div>
  );
}

/** What the user loses by not winning on `day`. */
export function stakeOf({ name, day }: Day): string {
  const length = liveLength(name, day);
  if (length === 0) return t("The day will not count as won.", "この日は勝ちになりません。");
  return t(
    `This ends your streak of ${counted(length, "day", "")}.`,
    `${length}日の連続記録が途切れます。`,
  );
}

/** Shown once the day is over. It asks first, unless the day has its result. */
export function GoOnButton({ name, day, onGoOn }: Day & { onGoOn(): void }) {
  if (day >= today.value) return null;
  const question = t("Leave it unfinished?", "途中でやめますか？");
  const ask = () => confirm(question, t("Leave it", "やめる"), onGoOn, stakeOf({ name, day }));
  return (
    <Button primary onClick={isSettled(name, day) ? onGoOn : ask}>
      {t(`Go on to today's ${name}`, name === "game" ? "今日の一局へ進む" : "今日の詰将棋へ進む")}
    </Button>
  );
}
