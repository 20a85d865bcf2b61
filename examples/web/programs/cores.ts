// Measures what more workers gain. It counts nodes and CPU time, so it needs only one free core.
//
//     npm run build && npm run measure -- [PAIRS_OF_GAMES] [POSITIONS]

import { readFileSync } from "node:fs";
import { Instance } from "../page/library/instance";
import type { Color, Line } from "../page/library/protocol";
import { chooseTogether, type Searcher, searchTogether } from "../page/library/team";

const TEAMS = [2, 4];
const PAIRS = Number(process.argv[2] ?? 50);
const POSITIONS = Number(process.argv[3] ?? 20);
/** Each worker's nodes: for the stages of an analysis, and for a move of a game. */
const STAGE_NODES = [2000, 8000, 40_000];
const MOVE_NODES = 3000;
const GRAPHS = 2;
const GRAPH_PLIES = 80;
const OPENING_PLIES = 16;
const MAX_PLIES = 256;
/** A game ends once its mover sees a lead of this many centipawns, either way. */
const DECISIVE = 2000;

const module = new WebAssembly.Module(readFileSync("dist/shogi.wasm"));
const rules = new Instance(module);

function worker(): Searcher {
  const instance = new Instance(module);
  return { ask: async (name, task) => instance.ask(name, task) };
}
const teamOf = (size: number) => Array.from({ length: size }, worker);
const after = (line: Line, usi: string) => ({ ...line, moves: [...line.moves, usi] });

/** The first moves of a game at level 4, which differ with the seed. */
function opening(seed: number, plies: number): Line {
  const [shogi] = rules.ask("catalogue", null).variants;
  let line: Line = { variant: "shogi", start: shogi?.sfen ?? "", moves: [] };
  for (let ply = 0; ply < plies; ply++) {
    const { best } = rules.ask("think", { line, opponent: { level: 4, seed } });
    if (best) line = after(line, best);
  }
  return line;
}

async function meanDepth(size: number, lines: Line[]): Promise<number> {
  const first = worker();
  const team = [first, ...teamOf(size - 1)];
  let sum = 0;
  for (const line of lines) {
    let found = await first.ask("think", { line, lines: 3, nodes: STAGE_NODES[0] });
    for (const nodes of STAGE_NODES.slice(1)) {
      found = await searchTogether(team, { line, lines: 3, nodes }, found);
    }
    sum += found.depth;
  }
  return sum / lines.length;
}

/**
 * The CPU milliseconds of the busiest worker, over the graphs of `games`. As on the page, each move
 * goes to the worker that is free first, and each graph starts with new workers.
 */
function graphMillis(size: number, games: Line[]): number {
  let sum = 0;
  for (const game of games) {
    const team = Array.from({ length: size }, () => ({ instance: new Instance(module), busy: 0 }));
    for (const [ply, usi] of game.moves.entries()) {
      const free = team.reduce((a, b) => (b.busy < a.busy ? b : a));
      const before = process.cpuUsage();
      free.instance.ask("assess", { line: { ...game, moves: game.moves.slice(0, ply) }, usi });
      const { user, system } = process.cpuUsage(before);
      free.busy += (user + system) / 1000;
    }
    sum += Math.max(...team.map((it) => it.busy));
  }
  return sum;
}

async function winnerOf(start: Line, teams: Record<Color, Searcher[]>): Promise<Color | null> {
  for (let line = start; line.moves.length < MAX_PLIES; ) {
    const { outcome, board } = rules.ask("view", line);
    if (outcome) return outcome.winner;
    const { best, lines } = await chooseTogether(teams[board.turn], { line, nodes: MOVE_NODES });
    const merit = lines[0]?.merit ?? 0;
    if (merit >= DECISIVE) return board.turn;
    if (merit <= -DECISIVE || !best) return board.turn === "black" ? "white" : "black";
    line = after(line, best);
  }
  return null;
}

const middlegames = Array.from({ length: POSITIONS }, (_, seed) => opening(seed, 40));
for (const size of [1, ...TEAMS]) {
  console.log(`Analysis on ${size}: mean depth ${(await meanDepth(size, middlegames)).toFixed(1)}`);
}
const games = Array.from({ length: GRAPHS }, (_, seed) => opening(seed, GRAPH_PLIES));
for (const size of [1, ...TEAMS]) {
  console.log(`Graph on ${size}: ${(graphMillis(size, games) / GRAPHS).toFixed(0)} ms a game`);
}
for (const size of TEAMS) {
  const [many, one] = [teamOf(size), teamOf(1)];
  const score = { won: 0, drawn: 0, lost: 0 };
  const count = (winner: Color | null, own: Color) =>
    score[winner ? (winner === own ? "won" : "lost") : "drawn"]++;
  for (let seed = 0; seed < PAIRS; seed++) {
    const start = opening(seed, OPENING_PLIES);
    count(await winnerOf(start, { black: many, white: one }), "black");
    count(await winnerOf(start, { black: one, white: many }), "white");
  }
  console.log(`Master on ${size} against 1:`, score);
}
