/* tilebase: exact, shortest answers to tile puzzles, and hints for games.
 *
 * Every function that can fail returns a tilebase_result, and tilebase_last_error() then says why. Text is UTF-8 and ends
 * in a zero byte. Boards, moves, options and fields are written as for the tilebase command.
 *
 * A pointer may be NULL only where that is said; elsewhere NULL gives TILEBASE_NULL_POINTER. What a function makes is
 * NULL after a failure, and is otherwise yours to free. Each _free function takes NULL too.
 *
 * Any number of threads may share a solver, a token, a record or a list of boards. A game is for one thread at a time. Give
 * a calling thread 512 kB of stack.
 */

#ifndef TILEBASE_H
#define TILEBASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tilebase_result {
    TILEBASE_OK = 0,
    /* The text is no board, or the board does not go with the goal. An unsolvable board is an answer, not an error. */
    TILEBASE_INVALID_BOARD = 1,
    /* A game's move is unreadable or cannot be made, or there is none to take back. */
    TILEBASE_ILLEGAL_MOVE = 2,
    /* An option, a field or an argument asks for something that does not exist. */
    TILEBASE_BAD_REQUEST = 3,
    TILEBASE_NULL_POINTER = 4,
    /* A limit in the options ended a sample. */
    TILEBASE_NO_ANSWER = 5,
    /* A stored table is damaged, or there is too little memory. */
    TILEBASE_SYSTEM_ERROR = 6,
    /* A bug in tilebase. Free the game, if the call had one. */
    TILEBASE_INTERNAL_ERROR = 7,
    /* The solver's token was triggered. */
    TILEBASE_CANCELLED = 8
} tilebase_result;

/* Why this thread's last failed call failed. It is never NULL, and lasts until the thread's next failure. */
const char *tilebase_last_error(void);

/* Notes on this thread's last solve, check or new game: a guess at which cell is the blank, and for the first two, advice
 * on a surprising result. Each note is a line. It is never NULL, and lasts until the thread next makes something. */
const char *tilebase_last_notes(void);

const char *tilebase_version(void);

/* Solvers. One holds the options and the tables, so make it once. */

typedef struct tilebase_solver tilebase_solver;

/* options is NULL, or names that are each followed by a value, and then NULL: {"metric", "multi", NULL}. A name has `_`
 * for the command's `-`, and a flag is "true" or "false". Tables are kept in memory, unless "tables" names a folder. */
tilebase_result tilebase_solver_new(const char *const *options, tilebase_solver **solver);

/* What it has made may outlive it. */
void tilebase_solver_free(tilebase_solver *solver);

/* Cancelling. A token stops the calls that were given it, whether it is triggered before they start or while they run. It
 * stays triggered, so make one for each job. */

typedef struct tilebase_cancel tilebase_cancel;

tilebase_result tilebase_cancel_new(tilebase_cancel **cancel);

/* Any thread may call this. It does not wait for the calls to end. */
tilebase_result tilebase_cancel_trigger(const tilebase_cancel *cancel);

/* A solver that was given the token may outlive it. */
void tilebase_cancel_free(tilebase_cancel *cancel);

/* Makes a solver with the same options and tables, whose searches end with TILEBASE_CANCELLED once the token is triggered.
 * A look-up is too quick to notice. It is cheap enough to make for one call. Its games do not keep the token. */
tilebase_result tilebase_solver_with_cancel(const tilebase_solver *solver, const tilebase_cancel *cancel,
                                            tilebase_solver **cancellable);

/* Solving and checking. fields is names joined by commas, such as "distance,moves", or NULL for the default ones. */

typedef struct tilebase_record tilebase_record;

tilebase_result tilebase_solve(const tilebase_solver *solver, const char *board, const char *fields,
                               tilebase_record **record);

tilebase_result tilebase_check(const tilebase_solver *solver, const char *board, const char *answer, const char *fields,
                               tilebase_record **record);

/* Any of the record's fields as text, which lasts as long as the record. It is NULL if the field has no value. */
tilebase_result tilebase_record_text(const tilebase_record *record, const char *field, const char **text);

/* It is -1 if the field has no value. */
tilebase_result tilebase_record_number(const tilebase_record *record, const char *field, int64_t *number);

void tilebase_record_free(tilebase_record *record);

/* Sampling. A seed gives the same boards in every release and language. */

typedef struct tilebase_boards tilebase_boards;

enum {
    TILEBASE_SAMPLE_UNSOLVABLE = 1,
    /* Draws count boards at each distance of the range, nearest first. */
    TILEBASE_SAMPLE_EACH = 2,
    /* Lets a board come again, so that any number can be drawn. */
    TILEBASE_SAMPLE_REPEATS = 4,
    /* Gives all the boards that there are, where those are fewer than count. */
    TILEBASE_SAMPLE_AT_MOST = 8
};

/* Draws boards of the solver's "size". distance is such as "20" or "18..22", or NULL for any. flags is 0, or some of
 * those above. */
tilebase_result tilebase_sample(const tilebase_solver *solver, size_t count, const char *distance, uint32_t flags,
                                uint64_t seed, tilebase_boards **boards);

/* A board by its place, from 0. It lasts as long as the list, and is NULL past the list's end. */
tilebase_result tilebase_boards_get(const tilebase_boards *boards, size_t place, const char **board);

void tilebase_boards_free(tilebase_boards *boards);

/* Games. Playing the hint lowers upper by at least one, and any other move raises it by at most one. Only
 * tilebase_game_think starts a long search. A call that fails changes nothing. */

typedef struct tilebase_game tilebase_game;

/* Its text lasts until the game's next move, undo or think that succeeds, or until the game is freed. */
typedef struct tilebase_standing {
    const char *board;
    /* The moves so far. */
    const char *moves;
    /* The route's first move. NULL if the board is solved, or has no solution. */
    const char *hint;
    /* The shortest solution that is known. NULL if there is none. */
    const char *route;
    /* Bounds on the moves left, which are equal when the distance is known. Both are -1 if there is no solution. */
    int32_t lower;
    int32_t upper;
    /* 1 or 0. */
    int32_t solved;
} tilebase_standing;

tilebase_result tilebase_game_new(const tilebase_solver *solver, const char *board, tilebase_game **game);

tilebase_result tilebase_game_standing(const tilebase_game *game, tilebase_standing *standing);

/* Makes a move, or several as one turn. */
tilebase_result tilebase_game_move(tilebase_game *game, const char *move);

/* Takes back the last turn. */
tilebase_result tilebase_game_undo(tilebase_game *game);

/* Tightens the bounds for at most this long. The next call goes on from there. */
tilebase_result tilebase_game_think(tilebase_game *game, double seconds);

/* The same, but a triggered token ends it as if its time were up. It then succeeds, and keeps what it has proved. */
tilebase_result tilebase_game_think_until(tilebase_game *game, double seconds, const tilebase_cancel *cancel);

void tilebase_game_free(tilebase_game *game);

#ifdef __cplusplus
}
#endif

#endif
