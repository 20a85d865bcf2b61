// Moves the focus with the arrow keys, over rows of buttons that may differ in length.

const STEPS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function centreOf(element: Element): number {
  const { left, width } = element.getBoundingClientRect();
  return left + width / 2;
}

/** Handles a key for an element in which each row has a `data-row`. */
export function followArrow(event: KeyboardEvent) {
  const step = STEPS[event.key];
  const { target, currentTarget } = event;
  if (!step || event.altKey || event.metaKey) return;
  if (!(target instanceof HTMLButtonElement && currentTarget instanceof Element)) return;
  event.preventDefault();
  const rows = [...currentTarget.querySelectorAll("[data-row]")]
    .map((row) => [...row.querySelectorAll("button")])
    .filter((row) => row.length > 0);
  const index = rows.findIndex((row) => row.includes(target));
  const [right, down] = step;
  const row = (index >= 0 && rows[index + down]) || [];
  const distance = (it: Element) => Math.abs(centreOf(it) - centreOf(target));
  const next = down
    ? row.sort((a, b) => distance(a) - distance(b))[0]
    : row[row.indexOf(target) + right];
  next?.focus();
}

/** Passes an arrow key to the board if no other element uses it. */
export function enterBoard(event: KeyboardEvent) {
  if (!STEPS[event.key] || !isFreeKey(event)) return;
  event.preventDefault();
  document.querySelector<HTMLElement>("[role=grid] [tabindex='0']")?.focus();
}

export function isFreeKey(event: KeyboardEvent): boolean {
  const isInField = (event.target as Element).closest("input, textarea, select, dialog");
  return !(isInField || event.defaultPrevented || event.altKey || event.metaKey);
}
