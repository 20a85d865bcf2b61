// The buttons and fields that every screen is made of.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { catalogue } from "../library/rules";
import { complain, notify } from "./notices";
import { variantTitle } from "./wording";

type ButtonProps = {
  onClick(): unknown;
  children: ComponentChildren;
  label?: string;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
};

/** Shows the reason if its action fails. */
export function Button({ onClick, children, label, primary, pressed, disabled }: ButtonProps) {
  const act = async () => onClick();
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => act().catch(complain)}
    >
      {children}
    </button>
  );
}

export function CopyButton({ text, what }: { text: string; what: string }) {
  const copy = async () => {
    if (!navigator.clipboard) throw new Error("this browser does not let the page copy");
    await navigator.clipboard.writeText(text);
    notify(`Copied the ${what}.`);
  };
  return <Button onClick={copy}>Copy</Button>;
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
          <label key={text}>
            <input type="radio" name={name} checked={it === value} onChange={() => onChange(it)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function VariantSelect(props: { value: string; onChange(name: string): void }) {
  const options = catalogue.variants.map(({ name }) => [name, variantTitle(name)] as const);
  return <Select label="Variant" options={options} {...props} />;
}

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  rotate: "M8 20V4L4 8M16 4v16l4-4",
  settings: "M4 7h8M16 7h4M14 4v6M4 17h3M11 17h9M9 14v6",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
