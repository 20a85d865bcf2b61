// Shares one search among workers that share no memory, by giving each its own moves.

import type { Argument, Listener, SearchReport } from "./protocol";

type Task = Argument<"think">;
export type Searcher = {
  ask(name: "think", task: Task, listener?: Listener<"think">): Promise<SearchReport>;
};

/** The part of a move's time or nodes that goes to finding the candidates. */
const RANKING_SHARE = 0.1;

function merged(reports: SearchReport[]): SearchReport {
  const lines = reports.flatMap((it) => it.lines).sort((a, b) => b.merit - a.merit);
  const depths = reports.filter((it) => it.lines.length > 0).map((it) => it.depth);
  return {
    best: lines[0]?.moves[0]?.usi ?? null,
    declares: reports.some((it) => it.declares),
    lines,
    depth: depths.length > 0 ? Math.min(...depths) : 0,
    nodes: reports.reduce((sum, it) => sum + it.nodes, 0),
  };
}

/**
 * Gives each of the best moves of `ranking` a worker of its own, and all other moves to the last
 * worker. The first worker gets the best move, so its tables follow the game from move to move.
 * The result has every worker's lines, best first.
 */
export async function searchTogether(
  team: Searcher[],
  task: Task,
  ranking: SearchReport,
  { signal, onProgress }: Listener<"think"> = {},
): Promise<SearchReport> {
  const candidates = ranking.lines
    .slice(0, team.length - 1)
    .flatMap((it) => it.moves[0]?.usi ?? []);
  const shares = [
    ...candidates.map((usi) => ({ only: [usi], lines: 1 })),
    { except: candidates, lines: Math.max(1, (task.lines ?? 1) - candidates.length) },
  ];
  const latest = new Map<Searcher, SearchReport>();
  const search = async (searcher: Searcher, index: number) => {
    const note = (report: SearchReport) => {
      latest.set(searcher, report);
      if (latest.size === shares.length) onProgress?.(merged([...latest.values()]));
    };
    note(await searcher.ask("think", { ...task, ...shares[index] }, { signal, onProgress: note }));
  };
  await Promise.all(team.slice(0, shares.length).map(search));
  return merged([...latest.values()]);
}

/** Chooses a move: a short search finds the candidates, and then the whole team compares them. */
export async function chooseTogether(team: Searcher[], task: Task, signal?: AbortSignal) {
  const [first, second] = team;
  if (!first) throw new Error("a team needs a worker");
  if (!second) return first.ask("think", task, { signal });
  const part = (share: number): Task => ({
    ...task,
    millis: task.millis && Math.round(task.millis * share),
    nodes: task.nodes && Math.round(task.nodes * share),
  });
  const rank = (searcher: Searcher) =>
    searcher.ask("think", { ...part(RANKING_SHARE), lines: team.length - 1 }, { signal });
  // The others would only wait, so they fill their tables with the same search.
  const [ranking] = await Promise.all([rank(first), ...team.slice(1).map(rank)]);
  // A book move has no lines.
  if (ranking.declares || ranking.lines.length === 0) return ranking;
  return searchTogether(team, { ...part(1 - RANKING_SHARE), opponent: undefined }, ranking, {
    signal,
  });
}
