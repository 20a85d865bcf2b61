// A modal dialog, and the confirmation asked before an action that cannot be undone.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";

const opened = signal<{ title: string; content: ComponentChildren } | null>(null);

/** Shows `content` in place of any dialog that is open. */
export function openDialog(title: string, content: ComponentChildren) {
  opened.value = { title, content };
}

export function closeDialog() {
  opened.value = null;
}

export function confirm(title: string, answer: string, act: () => void) {
  const agree = () => {
    closeDialog();
    act();
  };
  openDialog(
    title,
    <div class="buttons">
      <Button primary onClick={agree}>
        {answer}
      </Button>
      <Button onClick={closeDialog}>Cancel</Button>
    </div>,
  );
}

export function OpenDialog() {
  const shown = opened.value;
  return (
    shown && (
      <Dialog key={shown} title={shown.title} onClose={closeDialog}>
        {shown.content}
      </Dialog>
    )
  );
}

type Props = { title: string; onClose(): void; children: ComponentChildren };

export function Dialog({ title, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing the dialog restores the focus; only removing it would not.
    return () => dialog?.close();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    onClose();
  };
  return (
    <dialog
      ref={element}
      aria-label={title}
      onCancel={onClose}
      onKeyDown={onKeyDown}
      onClick={(event) => event.target === element.current && onClose()}
    >
      <div class="sheet">
        <h2>{title}</h2>
        {children}
        <button type="button" class="close" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </div>
    </dialog>
  );
}
