// A piece's names and moves, as a diagram and in words.

import type { Face, Stride, Variant } from "../library/protocol";
import { faceOf } from "../library/rules";
import { openDialog } from "../shell/Dialog";
import { capitalised, sentence } from "../shell/wording";
import { PieceImage } from "./PieceImage";

const VERBS = { step: "steps one square", jump: "jumps", slide: "slides any distance" };
const LION = "reaches each diamond directly, or in two steps that may each capture";

function direction({ right, forward }: Stride): string {
  const way = forward > 0 ? "forward" : "back";
  const side = right > 0 ? "right" : "left";
  if (right === 0) return way;
  return forward === 0 ? side : `${way}-${side}`;
}

const DIAGONALS = ["forward-left", "forward-right", "back-left", "back-right"];
const STRAIGHTS = ["forward", "back", "left", "right"];
/** Names for sets of directions. Each set is listed before its subsets. */
const GROUPS: [string, string[]][] = [
  ["in any direction", [...STRAIGHTS, ...DIAGONALS]],
  ["along a file or rank", STRAIGHTS],
  ["forward", ["forward"]],
  ["back", ["back"]],
  ["sideways", ["left", "right"]],
  ["diagonally", DIAGONALS],
  ["diagonally forward", DIAGONALS.slice(0, 2)],
  ["diagonally back", DIAGONALS.slice(2)],
];

function directions(strides: Stride[]): string {
  const left = new Set(strides.map(direction));
  const names = GROUPS.filter(
    ([, members]) => members.every((it) => left.has(it)) && members.every((it) => left.delete(it)),
  );
  const list = new Intl.ListFormat("en-GB", { type: "disjunction" });
  return list.format([...names.map(([name]) => name), ...left]);
}

function inWords(strides: Stride[]): string {
  const verbOf = ({ gait, limit }: Stride) => {
    if (gait === "lion") return LION;
    return limit ? `slides up to ${limit} squares` : VERBS[gait];
  };
  const phrase = (verb: string) => {
    if (verb === LION) return verb;
    if (verb === VERBS.jump) return "jumps over any piece to a ringed square";
    return `${verb} ${directions(strides.filter((it) => verbOf(it) === verb))}`;
  };
  return [...new Set(strides.map(verbOf))].map(phrase).map(sentence).join(" ");
}

function Mark({ stride, radius }: { stride: Stride; radius: number }) {
  const [x, y] = [stride.right, -stride.forward];
  if (stride.gait === "jump") return <circle class="ring" cx={x} cy={y} r="0.24" />;
  if (stride.gait === "lion") return <path d={`M${x} ${y - 0.28}l.28 .28-.28 .28-.28-.28z`} />;
  if (stride.gait === "step" || stride.limit) {
    const steps = Array.from({ length: stride.limit ?? 1 }, (_, index) => index + 1);
    return (
      <g>
        {steps.map((it) => (
          <circle key={it} cx={x * it} cy={y * it} r="0.2" />
        ))}
      </g>
    );
  }
  const step = Math.hypot(x, y);
  const [tail, tip] = [step * 0.6, step * (radius + 0.3)];
  const shape = `M${tail} -.05H${tip - 0.4}v-.15l.4 .2-.4 .2v-.15H${tail}z`;
  return <path d={shape} transform={`rotate(${(Math.atan2(y, x) * 180) / Math.PI})`} />;
}

function MoveDiagram({ face }: { face: Face }) {
  const reach = (it: Stride) => it.limit ?? Math.max(Math.abs(it.right), Math.abs(it.forward));
  const radius = Math.max(2, ...face.strides.map(reach));
  const [corner, width] = [-radius - 0.5, 2 * radius + 1];
  const lines = Array.from({ length: width - 1 }, (_, index) => corner + index + 1);
  return (
    <div class="diagram" style={{ "--squares": width }}>
      <svg viewBox={`${corner} ${corner} ${width} ${width}`} role="img">
        <title>{`Moves of the ${face.name}`}</title>
        <path
          class="lines"
          d={lines.map((it) => `M${it} ${corner}v${width}M${corner} ${it}h${width}`).join("")}
        />
        {face.strides.map((stride) => (
          <Mark key={stride} stride={stride} radius={radius} />
        ))}
      </svg>
      <PieceImage face={face} />
    </div>
  );
}

export function PieceCard({ variant, face }: { variant: Variant; face: Face }) {
  const other = face.turnsTo && faceOf(variant, face.turnsTo);
  return (
    <section class="card">
      <MoveDiagram face={face} />
      <div>
        <h3>{capitalised(face.name)}</h3>
        <p class="quiet">
          <span lang="ja">{face.kanji}</span> · {face.letters}
        </p>
        <p>{inWords(face.strides)}</p>
        {other && <p class="quiet">Turns over to: {other.name}.</p>}
      </div>
    </section>
  );
}

export function explainPiece(variant: Variant, kind: string) {
  const face = faceOf(variant, kind);
  openDialog(
    "How it moves",
    <>
      <PieceCard variant={variant} face={face} />
      {face.turnsTo && <PieceCard variant={variant} face={faceOf(variant, face.turnsTo)} />}
    </>,
  );
}
