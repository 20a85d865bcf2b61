// The comment on a move, in a box that grows with it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../library/language";

type Props = { text: string; isStart: boolean; onFocus(): void; onType(text: string): void };

export function CommentBox({ text, isStart, onFocus, onType }: Props) {
  const element = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    box.style.height = "";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }, [text]);
  return (
    <textarea
      ref={element}
      class="comment foremost"
      rows={1}
      aria-label={t("Comment", "コメント")}
      placeholder={
        isStart
          ? t("Comment on the game", "この棋譜へのコメント")
          : t("Comment on this move", "この手へのコメント")
      }
      value={text}
      onFocus={onFocus}
      onInput={(event) => onType(event.currentTarget.value)}
    />
  );
}
