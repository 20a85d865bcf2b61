// A brief message over the page.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { reasonOf } from "../library/instance";
import { t } from "../library/language";
import { sentence } from "./wording";

const NOTICE_MILLIS = 8000;

const notice = signal<{ text: string } | null>(null);

export function notify(text: string) {
  notice.value = { text };
}

export function complain(why: unknown) {
  notify(sentence(reasonOf(why)));
}

function dismiss() {
  notice.value = null;
}

export function Notice() {
  const shown = notice.value;
  useEffect(() => {
    const timer = shown && setTimeout(dismiss, NOTICE_MILLIS);
    return () => clearTimeout(timer ?? undefined);
  }, [shown]);
  return (
    <div role="alert">
      {shown && (
        <p class="notice">
          <span>{shown.text}</span>
          <button type="button" aria-label={t("Dismiss", "消す")} onClick={dismiss}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
