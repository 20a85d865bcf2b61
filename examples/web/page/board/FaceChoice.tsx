// The question of what a piece becomes: whether it promotes, to what, or which way up it is dropped.

import { t } from "../library/language";
import type { Color, Route, Variant } from "../library/protocol";
import { faceOf } from "../library/rules";
import { Dialog } from "../shell/Dialog";
import { capitalised } from "../shell/wording";
import { followArrow } from "./arrows";
import { PieceImage } from "./PieceImage";

type Props = {
  variant: Variant;
  color: Color;
  routes: Route[];
  onChoose(route: Route): void;
  onCancel(): void;
};

export function FaceChoice({ variant, color, routes, onChoose, onCancel }: Props) {
  const isPromotion = routes.some((it) => it.promotes);
  const isForced = routes.every((it) => it.promotes);
  const verb = (route: Route) =>
    route.promotes ? t("Promote", "成る") : isPromotion ? t("Keep", "成らない") : t("Drop", "打つ");
  const title = isForced
    ? t("Promote to what?", "何に昇格しますか？")
    : isPromotion
      ? t("Promote?", "成りますか？")
      : t("Which side up?", "どちらの面で打ちますか？");
  const button = (route: Route) => {
    // Among promotions alone, crazyhouse's promoted queen is simply a queen.
    const face = faceOf(variant, isForced ? route.face.replace("+", "") : route.face);
    return (
      <button type="button" class="button" key={route.usi} onClick={() => onChoose(route)}>
        <PieceImage variant={variant} face={face} color={color} />
        {!isForced && <b>{verb(route)}</b>} {capitalised(face.name)}
      </button>
    );
  };
  return (
    <Dialog title={title} isQuestion onClose={onCancel}>
      <div role="toolbar" aria-label={title} onKeyDown={followArrow}>
        <div class={isForced ? "faces many" : "faces"} data-row>
          {routes.toSorted((a, b) => Number(b.promotes) - Number(a.promotes)).map(button)}
        </div>
      </div>
    </Dialog>
  );
}
