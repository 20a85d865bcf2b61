// The buttons and fields that every screen is made of.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { t } from "../library/language";
import { catalogue } from "../library/rules";
import { complain, notify } from "./notices";
import type { Failure } from "./task";
import { variantTitle } from "./variants";
import { sentence } from "./wording";

const DOUBLE_PRESS_MILLIS = 400;

type ButtonProps = {
  onClick(): unknown;
  children: ComponentChildren;
  label?: string;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  /** For an action that removes something: a double click, a double tap or a held key does it only once. */
  once?: boolean;
};

/** Keeps Enter or Space from pressing a button again while it is held down. */
export function ignoreHeldKey(event: KeyboardEvent) {
  if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
}

/** Shows the reason if its action fails. */
export function Button({
  onClick,
  children,
  label,
  primary,
  pressed,
  disabled,
  once,
}: ButtonProps) {
  const act = async (click: MouseEvent) => {
    if (once && click.detail > 1) return;
    // Not every browser counts a second press in `detail`, so the button also takes none for a moment.
    if (once)
      (click.currentTarget as Element).animate(
        { pointerEvents: ["none", "none"] },
        DOUBLE_PRESS_MILLIS,
      );
    await onClick();
  };
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={(click) => act(click).catch(complain)}
      onKeyDown={once ? ignoreHeldKey : undefined}
    >
      {children}
    </button>
  );
}

export function CopyButton({ text }: { text: string }) {
  const copy = async () => {
    if (!navigator.clipboard) {
      throw new Error(
        t("this browser does not let the page copy", "このブラウザーではコピーできません"),
      );
    }
    await navigator.clipboard.writeText(text);
    notify(t("Copied.", "コピーしました。"));
  };
  return <Button onClick={copy}>{t("Copy", "コピー")}</Button>;
}

export function FailureNote({ failure }: { failure: Failure }) {
  return (
    <span class="refusal">
      {sentence(failure.why)}{" "}
      <button type="button" class="link" onClick={failure.retry}>
        {t("Try again", "もう一度試す")}
      </button>
    </span>
  );
}

type ChoiceProps<T> = {
  label: string;
  value: T;
  options: (readonly [value: T, text: string])[];
  onChange(value: T): void;
};

export function Select<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  const id = useId();
  const choose = (index: number) => {
    const option = options[index];
    if (option) onChange(option[0]);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(([it, text]) => (
          <option key={text} selected={it === value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few options side by side. */
export function Segments<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([it, text]) => (
          <label key={`${it}`}>
            <input type="radio" name={name} checked={it === value} onChange={() => onChange(it)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function VariantSelect(props: { value: string; onChange(name: string): void }) {
  const options = catalogue().variants.map(({ name }) => [name, variantTitle(name)] as const);
  return <Select label={t("Variant", "種類")} options={options} {...props} />;
}

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  rotate: "M8 20V4L4 8M16 4v16l4-4",
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 14l5-5-5-5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  erase: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  shelf: "M3 20h18M6 20V6M10 20V4M14 7l4 13",
  settings: "M4 7h8M16 7h4M14 4v6M4 17h3M11 17h9M9 14v6",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
