// The editor's variant and its position as text.

import { useState } from "preact/hooks";
import { t } from "../library/language";
import { ask, startOf, variantNamed } from "../library/rules";
import { VariantSelect } from "../shell/controls";
import { variantTitle } from "../shell/variants";
import { positionFormat, sentence } from "../shell/wording";
import { drafts } from "../state/draft";

const MAX_SUGGESTIONS = 3;

/** What was typed while the board showed `sfen`. */
type Typed = { text: string; sfen: string; error?: string; fits?: string[] };

/** Keeps the text and the board in step. The board changes once the text is a position. */
export function SfenField() {
  const { variant, sfen } = drafts.value;
  const [typed, setTyped] = useState<Typed>();
  const shown = typed?.sfen === sfen ? typed : undefined;

  const type = (text: string) => {
    if (!text.trim()) return setTyped({ text, sfen });
    const pasted = ask("paste", { variant, text });
    if ("sfen" in pasted) drafts.edit({ variant, sfen: pasted.sfen }, 0, "sfen");
    setTyped({ text, sfen, ...pasted });
  };
  /** Keeps the typed text, or else the user's own position, if the new variant has a place for it. */
  const choose = (next: string) => {
    const own = shown?.error ? shown.text : sfen !== startOf(variant) && sfen;
    const pasted = own ? ask("paste", { variant: next, text: own }) : undefined;
    const position = pasted && "sfen" in pasted ? pasted.sfen : startOf(next);
    drafts.edit({ variant: next, sfen: position });
    const isStillWrong = shown?.error && pasted && "error" in pasted;
    setTyped(isStillWrong ? { text: shown.text, sfen: position, ...pasted } : undefined);
  };

  return (
    <>
      <VariantSelect value={variant} onChange={choose} />
      <div class="field">
        <label for="sfen">{positionFormat(variantNamed(variant))}</label>
        <textarea
          id="sfen"
          class="code"
          rows={2}
          spellcheck={false}
          aria-invalid={!!shown?.error}
          value={shown?.text ?? sfen}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <p class="refusal suggestions" aria-live="polite">
          {shown?.error && <span>{sentence(shown.error)}</span>}
          {shown?.fits?.slice(0, MAX_SUGGESTIONS).map((name) => (
            <button type="button" class="link" key={name} onClick={() => choose(name)}>
              {t(`Read it as ${variantTitle(name)}`, `${variantTitle(name)}として読む`)}
            </button>
          ))}
        </p>
      </div>
    </>
  );
}
