// The editor's switches for the rights to castle.

import { t } from "../library/language";
import type { Right, Spot, Variant } from "../library/protocol";
import { sideName } from "../shell/wording";

type Props = { variant: Variant; rights: Right[]; onToggle(rook: Spot): void };

export function Rights({ variant, rights, onToggle }: Props) {
  return (
    <fieldset class="field">
      <legend>{t("May still castle", "キャスリングの権利")}</legend>
      <div class="rights">
        {rights.map(({ rook, color, name, isPossible, isKept }) => (
          <label key={rook}>
            <input
              type="checkbox"
              checked={isKept}
              disabled={!isPossible && !isKept}
              onChange={() => onToggle(rook)}
            />
            {`${sideName(variant, color)} ${name}`}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
