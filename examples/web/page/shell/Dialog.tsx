// A modal dialog, and the confirmation asked before an action that cannot be undone.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../library/language";
import { Button, ignoreHeldKey } from "./controls";

type Shown = { title: string; content: ComponentChildren; isQuestion?: boolean };

const opened = signal<Shown | null>(null);

/** Shows `content` in place of any dialog that is open. */
export function openDialog(title: string, content: ComponentChildren) {
  opened.value = { title, content };
}

export function closeDialog() {
  opened.value = null;
}

export function confirm(title: string, answer: string, act: () => void, detail?: string) {
  const agree = () => {
    closeDialog();
    act();
  };
  const content = (
    <>
      {detail && <p>{detail}</p>}
      <div class="buttons">
        <Button primary onClick={agree}>
          {answer}
        </Button>
        <Button onClick={closeDialog}>{t("Cancel", "キャンセル")}</Button>
      </div>
    </>
  );
  opened.value = { title, content, isQuestion: true };
}

export function OpenDialog() {
  const shown = opened.value;
  return (
    shown && (
      <Dialog key={shown} title={shown.title} isQuestion={shown.isQuestion} onClose={closeDialog}>
        {shown.content}
      </Dialog>
    )
  );
}

type Props = {
  title: string;
  /** One press answers it, so it ignores a press that was meant for what was there before. */
  isQuestion?: boolean;
  onClose(): void;
  children: ComponentChildren;
};

export function Dialog({ title, isQuestion, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing the dialog restores the focus; only removing it would not.
    return () => dialog?.close();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target instanceof HTMLButtonElement) ignoreHeldKey(event);
    if (event.key !== "Escape") return;
    event.preventDefault();
    onClose();
  };
  const ignoreStrayClick = (click: MouseEvent) => {
    const isOutside = click.target === element.current;
    // The style sheet animates a question for the moment that it takes to notice it.
    const isUnseen = element.current?.querySelector(".question")?.getAnimations().length;
    if (isUnseen || ((isQuestion || isOutside) && click.detail > 1)) click.stopPropagation();
    else if (isOutside) onClose();
  };
  return (
    <dialog
      ref={element}
      aria-label={title}
      onCancel={onClose}
      onKeyDown={onKeyDown}
      onClickCapture={ignoreStrayClick}
    >
      <div class={isQuestion ? "sheet question" : "sheet"}>
        <h2>{title}</h2>
        {children}
        <button type="button" class="close" aria-label={t("Close", "閉じる")} onClick={onClose}>
          ×
        </button>
      </div>
    </dialog>
  );
}
