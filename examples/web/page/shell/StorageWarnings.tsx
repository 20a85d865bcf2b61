// Lasting warnings about what could not be saved or read.

import { t } from "../library/language";
import { unreadable, unsaved } from "../state/stored";
import { confirm } from "./Dialog";
import { download } from "./download";

export function StorageWarnings() {
  return (
    <div class="warnings" aria-live="assertive">
      {unsaved.value.length > 0 && (
        <p class="warning">
          <span>
            {t(
              "The browser's storage is full or off. Closing this tab would lose your latest changes.",
              "ブラウザーに保存できません。このタブを閉じると最新の変更が失われます。",
            )}{" "}
            <a href="#shelf">{t("Download or make room", "ダウンロードするか空きを作る")}</a>
          </span>
        </p>
      )}
      {unreadable.value.map(({ key, text, why, discard }) => (
        <p class="warning" key={key}>
          <span>
            {t(
              `The saved “${key}” could not be read (${why}). It stays as it is until you discard it.`,
              `保存された「${key}」を読み込めません（${why}）。破棄するまで、そのまま残します。`,
            )}
          </span>
          <button type="button" onClick={() => download(`${key}.json`, text)}>
            {t("Download it", "ダウンロード")}
          </button>
          <button
            type="button"
            onClick={() =>
              confirm(
                t(`Discard “${key}” for good?`, `「${key}」を破棄しますか？`),
                t("Discard", "破棄する"),
                discard,
              )
            }
          >
            {t("Discard it", "破棄")}
          </button>
        </p>
      ))}
    </div>
  );
}
