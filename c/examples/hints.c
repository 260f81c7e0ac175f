/* Follows hints from a board to the goal, and prints the moves.
 *
 *     hints 413/726/058
 *     hints '2 3 4 1/5 6 7 8' puzzle shift metric multi
 */

#include <stdio.h>

#include <tilebase.h>

enum { DONE = 0, UNSOLVABLE = 1, BAD_INPUT = 2 };

static tilebase_result follow_hints(tilebase_game *game, tilebase_standing *standing) {
    for (;;) {
        tilebase_result result = tilebase_game_standing(game, standing);
        if (result != TILEBASE_OK || standing->hint == NULL) return result;
        result = tilebase_game_move(game, standing->hint);
        if (result != TILEBASE_OK) return result;
    }
}

int main(int argc, char **argv) {
    tilebase_solver *solver = NULL;
    tilebase_game *game = NULL;
    tilebase_standing standing;
    int code = DONE;

    if (argc < 2) {
        fputs("usage: hints BOARD [OPTION VALUE]...\n", stderr);
        return BAD_INPUT;
    }
    /* The arguments end in NULL, as options must. */
    if (tilebase_solver_new((const char *const *)argv + 2, &solver) != TILEBASE_OK ||
        tilebase_game_new(solver, argv[1], &game) != TILEBASE_OK || tilebase_game_think(game, 0.5) != TILEBASE_OK ||
        follow_hints(game, &standing) != TILEBASE_OK) {
        fprintf(stderr, "hints: %s\n", tilebase_last_error());
        code = BAD_INPUT;
    } else if (standing.solved) {
        puts(standing.moves);
    } else {
        fputs("hints: the board is unsolvable\n", stderr);
        code = UNSOLVABLE;
    }
    tilebase_game_free(game);
    tilebase_solver_free(solver);
    return code;
}
