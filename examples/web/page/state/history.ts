// Undo and redo, as differences that are small enough to store with what they belong to.

import * as v from "valibot";
import { Count } from "./stored";

const MAX_STEPS = 300;
/** A change that removes more characters than this is not typing, and is undone on its own. */
const MAX_TYPED = 8;

/** Puts `text` in place of `length` characters from `at`. `node` is where the cursor was. */
const Step = v.object({ at: Count, length: Count, text: v.string(), node: Count });
type Step = v.InferOutput<typeof Step>;

export const History = v.object({ undo: v.array(Step), redo: v.array(Step) });
export type History = v.InferOutput<typeof History>;
export type Direction = keyof History;

/** `content` is an object of strings. */
type Edited<T> = { content: T; history: History };

const textOf = (content: object) => JSON.stringify(content, Object.keys(content).sort());

function difference(from: string, to: string, node: number): Step {
  const shorter = Math.min(from.length, to.length);
  let [at, tail] = [0, 0];
  while (at < shorter && from[at] === to[at]) at++;
  while (at + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { at, length: from.length - at - tail, text: to.slice(at, to.length - tail), node };
}

const applied = (text: string, step: Step) =>
  text.slice(0, step.at) + step.text + text.slice(step.at + step.length);

/** The last step that typing made, and what was typed in. More of the same typing extends it. */
let typing: { step: Step; run: string } | undefined;

/** Changes `old` to `content`. `field` names the text field, if the change was typed. */
export function edited<T extends object>(
  old: Edited<T>,
  content: T,
  node: number,
  field?: string,
): Edited<T> {
  const [before, after] = [textOf(old.content), textOf(content)];
  if (before === after) return old;
  const undo = [...old.history.undo];
  let step = difference(after, before, node);
  const run = field && step.text.length <= MAX_TYPED && `${field} ${after.length >= before.length}`;
  if (typing && typing.step === undo.at(-1) && typing.run === run) {
    undo.pop();
    step = difference(after, applied(before, typing.step), node);
  }
  typing = run ? { step, run } : undefined;
  return { content, history: { undo: [...undo, step].slice(-MAX_STEPS), redo: [] } };
}

/** Takes one step back or forward from the cursor `node`, if there is one. */
export function stepped<T extends object>(old: Edited<T>, direction: Direction, node: number) {
  const step = old.history[direction].at(-1);
  if (!step) return undefined;
  const before = textOf(old.content);
  const after = applied(before, step);
  const other = direction === "undo" ? "redo" : "undo";
  const history = { ...old.history };
  history[direction] = history[direction].slice(0, -1);
  history[other] = [...history[other], difference(after, before, node)];
  return { content: JSON.parse(after) as T, history, node: step.node };
}
