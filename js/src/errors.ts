/** A board that is not a board, or does not go with the goal. */
export class InvalidBoard extends Error {
  override name = "InvalidBoard";
}

/** The classes that the worker may name. */
export const ERRORS = { InvalidBoard, RangeError, TypeError, Error };
