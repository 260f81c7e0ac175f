// One game: a board, its goal, and the moves made so far.

import { after, type Move, type Position } from "./puzzle.js";

export class Game {
  readonly moves: Move[] = [];
  private readonly positions: Position[];

  /** `goal` is a name or a board. */
  constructor(
    readonly start: Position,
    readonly goal: string,
  ) {
    this.positions = [start];
  }

  get position(): Position {
    return this.positions.at(-1)!;
  }

  /** The position before the last move. */
  get previous(): Position | undefined {
    return this.positions.at(-2);
  }

  /** Says whether the move was legal. */
  move(move: Move): boolean {
    const next = after(this.position, move);
    if (!next) return false;
    this.moves.push(move);
    this.positions.push(next);
    return true;
  }

  /** Gives the move that was taken back. */
  undo(): Move | undefined {
    if (this.previous) this.positions.pop();
    return this.moves.pop();
  }
}
