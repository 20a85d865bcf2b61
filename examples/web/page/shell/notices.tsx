// Messages over the page: a brief notice, and lasting warnings about storage.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { reasonOf } from "../library/instance";
import { unreadable, unsaved } from "../state/stored";
import { download } from "./download";
import { sentence } from "./wording";

const NOTICE_MILLIS = 8000;

const notice = signal<{ text: string; undo?: () => void } | null>(null);

export function notify(text: string, undo?: () => void) {
  notice.value = { text, undo };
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
  const undo = () => {
    shown?.undo?.();
    dismiss();
  };
  return (
    <div role="alert">
      {shown && (
        <p class="notice">
          <span>{shown.text}</span>
          {shown.undo && (
            <button type="button" onClick={undo}>
              Undo
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}

export function StorageWarnings() {
  return (
    <>
      {unsaved.value.length > 0 && (
        <p class="warning">
          This browser's storage is full or turned off, so a reload would lose your latest changes.
        </p>
      )}
      {unreadable.value.map(({ key, text, why, discard }) => (
        <p class="warning" key={key}>
          <span>
            The saved “{key}” could not be read ({why}). It is untouched, and nothing new is saved
            in its place until you discard it.
          </span>
          <button type="button" onClick={() => download(`${key}.json`, text)}>
            Download it
          </button>
          <button type="button" onClick={discard}>
            Discard it
          </button>
        </p>
      ))}
    </>
  );
}
