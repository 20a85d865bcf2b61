// A piece's names and moves, as a diagram and in words.

import { t } from "../library/language";
import type { Face, Stride, Variant } from "../library/protocol";
import { faceOf, isChessFamily } from "../library/rules";
import { openDialog } from "../shell/Dialog";
import { capitalised } from "../shell/wording";
import { inWords } from "./gaits";
import { PieceImage } from "./PieceImage";

/** Where a move ends: a cross if it can only capture there. */
function Landing({ x, y, stride }: { x: number; y: number; stride: Stride }) {
  if (stride.purpose !== "capture") return <circle cx={x} cy={y} r="0.2" />;
  return <path class="ring" d={`M${x - 0.22} ${y - 0.22}l.44 .44m0-.44l-.44 .44`} />;
}

function Mark({ stride, radius }: { stride: Stride; radius: number }) {
  const [x, y] = [stride.right, -stride.forward];
  if (stride.gait === "jump") return <circle class="ring" cx={x} cy={y} r="0.24" />;
  if (stride.gait === "lion") return <path d={`M${x} ${y - 0.28}l.28 .28-.28 .28-.28-.28z`} />;
  if (stride.gait === "hop") {
    const curve = `M${x * 0.4} ${y * 0.4}Q${x * 1.1 + y * 0.8} ${y * 1.1 - x * 0.8} ${x * 2} ${y * 2}`;
    return (
      <g>
        <path class="hop" d={curve} />
        <Landing x={x * 2} y={y * 2} stride={stride} />
      </g>
    );
  }
  if (stride.gait === "step" || stride.limit) {
    const steps = Array.from({ length: stride.limit ?? 1 }, (_, index) => index + 1);
    return (
      <g>
        {steps.map((it) => (
          <Landing key={it} x={x * it} y={y * it} stride={stride} />
        ))}
      </g>
    );
  }
  const step = Math.hypot(x, y);
  const [tail, tip] = [step * 0.6, step * (radius + 0.3)];
  const shape = `M${tail} -.05H${tip - 0.4}v-.15l.4 .2-.4 .2v-.15H${tail}z`;
  return <path d={shape} transform={`rotate(${(Math.atan2(y, x) * 180) / Math.PI})`} />;
}

function MoveDiagram({ variant, face }: { variant: Variant; face: Face }) {
  const reach = (it: Stride) =>
    it.gait === "hop" ? 3 : (it.limit ?? Math.max(Math.abs(it.right), Math.abs(it.forward)));
  const radius = Math.max(2, ...face.strides.map(reach));
  const [corner, width] = [-radius - 0.5, 2 * radius + 1];
  const lines = Array.from({ length: width - 1 }, (_, index) => corner + index + 1);
  return (
    <div class="diagram" style={{ "--squares": width }}>
      <svg viewBox={`${corner} ${corner} ${width} ${width}`} role="img">
        <title>{t(`Moves of the ${face.name}`, `${face.name}の動き`)}</title>
        <path
          class="lines"
          d={lines.map((it) => `M${it} ${corner}v${width}M${corner} ${it}h${width}`).join("")}
        />
        {face.strides.map((stride) => (
          <Mark key={stride} stride={stride} radius={radius} />
        ))}
      </svg>
      <PieceImage variant={variant} face={face} />
    </div>
  );
}

/** The other side of a shogi piece, if it has one. */
function backOf(variant: Variant, { turnsTo: [kind] }: Face): Face | undefined {
  return kind && !isChessFamily(variant) ? faceOf(variant, kind) : undefined;
}

export function PieceCard({ variant, face }: { variant: Variant; face: Face }) {
  const other = backOf(variant, face);
  const characters = { shogi: face.kanji, chess: "", xiangqi: face.symbols.join(" ") }[
    variant.look
  ];
  return (
    <section class="card">
      <MoveDiagram variant={variant} face={face} />
      <div>
        <h3>{capitalised(face.name)}</h3>
        <p class="quiet">
          {characters && characters !== face.name && <span lang="ja">{characters} · </span>}
          {face.letters}
        </p>
        <p>{[inWords(face.strides), ...face.notes].join(t(" ", ""))}</p>
        {other && (
          <p class="quiet">
            {t(`Turns over to: ${other.name}.`, `裏返ると${other.name}になります。`)}
          </p>
        )}
      </div>
    </section>
  );
}

/** `borrowed` is the kind whose moves the piece has for now, as in annan. */
export function explainPiece(variant: Variant, kind: string, borrowed?: string) {
  const face = faceOf(variant, kind);
  const back = backOf(variant, face);
  const lender = borrowed && faceOf(variant, borrowed);
  openDialog(
    t("How it moves", "駒の動き"),
    lender ? (
      <>
        <p>
          {t(
            `Here the ${face.name} moves as the ${lender.name} behind it does.`,
            `この${face.name}は、後ろにある${lender.name}の動きになります。`,
          )}
        </p>
        <PieceCard variant={variant} face={{ ...face, strides: lender.strides }} />
      </>
    ) : (
      <>
        <PieceCard variant={variant} face={face} />
        {back && <PieceCard variant={variant} face={back} />}
      </>
    ),
  );
}
