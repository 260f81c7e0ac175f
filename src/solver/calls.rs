//! The library's calls.

use std::ops::{Bound, RangeBounds};

use super::{handle::Solver, sample::request::Sample};
use crate::{
    error::{Result, bad_request},
    notation::{
        answer::reader::ReplyReader,
        notations::Notation,
        reader::scan::BoardReader,
        syntax::{Scramble, Syntax},
    },
    platform::room,
    puzzle::{
        board::Board,
        detour::Shortening,
        invalid::InvalidBoard,
        manhattan::Estimates,
        moves::{Move, Run, backwards},
        outcome::{Answer, Outcome, Solution, Wants, first_steps},
        replay::{Play, boards_along},
        size::Size,
        verdict::Review,
    },
};

/// From this many 3×3 boards, it pays to work out every solution first.
const WORTH_PACKING: usize = 10_000;

impl Solver {
    fn ask(&self, board: &Board, wants: Wants) -> Result<Option<Solution>> {
        self.query(&*self.plan(board)?).solve(board, wants)
    }

    /// Parses a board in the terms of the goal and the [puzzle](crate::Options::puzzle), so that it may have letters,
    /// repeated tiles or several blanks, or be a shift board of any size.
    ///
    /// ```
    /// let solver = tilebase::Solver::default().with_goal("RATE/YOUR/MIND/PAL_".parse()?);
    /// assert_eq!(solver.distance(&solver.read("RATE/YOUR/MIND/PA_L")?)?, Some(1));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn read(&self, text: &str) -> Result<Board, InvalidBoard> {
        let syntax = Syntax { puzzle: self.puzzle, blanks: self.blanks, ..Syntax::default() }.for_goal(self.goal());
        BoardReader::new(&syntax).read(text.as_bytes()).map(|parsed| parsed.board)
    }

    /// The board of this size that a *scramble* leads to: moves that shuffle the goal, in any form that
    /// [`Solver::check`] reads.
    ///
    /// ```
    /// use tilebase::{Notation, Size, Solver};
    /// let board = Solver::default().read_scramble("L2 U", Size::THREE_BY_THREE, Notation::Blank)?;
    /// assert_eq!(board.to_string(), "1 2 3/0 5 6/4 7 8");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn read_scramble(&self, moves: &str, size: Size, notation: Notation) -> Result<Board, InvalidBoard> {
        let syntax = Syntax {
            puzzle: Some(self.puzzle()),
            size: Some(size),
            blanks: self.blanks,
            notation,
            ..Syntax::default()
        };
        let scramble = Scramble { goal: self.goal().clone(), metric: self.metric() };
        scramble.read(moves.as_bytes(), &syntax).map(|parsed| parsed.board)
    }

    /// Several fields for the price of one search. A board that is too far or runs out of time is not an error here.
    ///
    /// ```
    /// use tilebase::{Solver, Status, Wants};
    /// let answer = Solver::default().answer(&"243156780".parse()?, Wants::MOVES | Wants::COUNT)?;
    /// assert_eq!((answer.status(), answer.distance(), answer.count()), (Status::Solvable, Some(8), Some(2)));
    /// assert_eq!(answer.next(), None);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn answer(&self, board: &Board, wants: Wants) -> Result<Answer> {
        Ok(Answer::new(self.query(&*self.plan(board)?).answer(board, wants)?, wants))
    }

    /// [`Solver::answer`] for each board, in order, on every core. The time limit is for each board.
    ///
    /// ```
    /// let boards = ["123456708".parse()?, "213456780".parse()?, "1 2/0 3".parse()?];
    /// let answers = tilebase::Solver::default().answer_many(&boards, tilebase::Wants::DISTANCE)?;
    /// assert_eq!(answers.iter().map(|answer| answer.distance()).collect::<Vec<_>>(), [Some(1), None, Some(1)]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn answer_many(&self, boards: &[Board], wants: Wants) -> Result<Vec<Answer>> {
        if wants == Wants::MOVES
            && boards.len() >= WORTH_PACKING
            && let Ok(plan) = self.plan(&boards[0])
        {
            self.query(&plan).pack_paths();
        }
        let collect = |answers: &mut Vec<Answer>, _, _: &Board, outcome: &Outcome| {
            answers.push(Answer::new(outcome.clone(), wants));
            Ok(())
        };
        let (stretches, outcome) = self.answer_cases(boards, wants, collect);
        outcome.map(|()| stretches.into_iter().flatten().collect())
    }

    /// Whether the board has a solution. Except for a board of colours, this needs no table and no search.
    ///
    /// ```
    /// assert!(!tilebase::Solver::default().is_solvable(&"213456780".parse()?)?);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn is_solvable(&self, board: &Board) -> Result<bool> {
        match self.goal().target(board)?.can_solve(board) {
            Some(can_solve) => Ok(can_solve),
            None => Ok(self.ask(board, Wants::DISTANCE)?.is_some()),
        }
    }

    /// The first shortest solution in move order, step by step.
    ///
    /// ```
    /// let solver = tilebase::Solver::default();
    /// let moves = solver.solve(&"2 3 4 1 5 x 7 6 8".parse()?)?.unwrap();
    /// assert_eq!(moves.iter().map(ToString::to_string).collect::<String>(), "ldruullddrurdllurrd");
    /// assert_eq!(solver.solve(&"2 1 3 4 5 6 7 8 x".parse()?)?, None);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn solve(&self, board: &Board) -> Result<Option<Vec<Move>>> {
        Ok(self.ask(board, Wants::MOVES)?.and_then(|solution| solution.moves).map(|moves| moves.to_vec()))
    }

    /// The fewest moves that solve the board.
    ///
    /// ```
    /// let board = "OOOO0 RRRR1 OOOO0 / OOOO0 OOOO0 OOOO0 / OOOO0 RRRR0 OOOO0".parse()?;
    /// assert_eq!(tilebase::Solver::default().distance(&board)?, Some(2));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.ask(board, Wants::DISTANCE)?.map(|solution| solution.distance.moves()))
    }

    /// The first step of [`Solver::solve`]'s solution; `None` also for a solved board.
    /// Once a complete table is open, as the 3×3 one is after any 3×3 call, this allocates nothing.
    ///
    /// ```
    /// let hint = tilebase::Solver::default().hint(&"123456708".parse()?)?;
    /// assert_eq!(hint, Some(tilebase::Direction::Right.into()));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn hint(&self, board: &Board) -> Result<Option<Move>> {
        Ok(self.ask(board, Wants::MOVES)?.and_then(|solution| solution.moves?.first().copied()))
    }

    /// Every move that starts a shortest solution, in move order.
    ///
    /// ```
    /// assert_eq!(tilebase::Solver::default().next_moves(&"243156780".parse()?)?.len(), 2);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn next_moves(&self, board: &Board) -> Result<Vec<Move>> {
        Ok(first_steps(&self.next_runs(board)?).collect())
    }

    /// As [`Solver::next_moves`], with whole moves under [`Metric::Multi`](crate::Metric::Multi), where that has their
    /// first steps.
    ///
    /// ```
    /// let mut options = tilebase::Options::default();
    /// options.metric = tilebase::Metric::Multi;
    /// assert_eq!(tilebase::Solver::new(options).next_runs(&"123456078".parse()?)?[0].to_string(), "R2");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn next_runs(&self, board: &Board) -> Result<Vec<Run>> {
        Ok(self.ask(board, Wants::NEXT)?.and_then(|solution| solution.next).unwrap_or_default().to_vec())
    }

    /// The number of shortest solutions: 1 for a solved board, 0 for an unsolvable one.
    ///
    /// ```
    /// assert_eq!(tilebase::Solver::default().count(&"867254301".parse()?)?, 40);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn count(&self, board: &Board) -> Result<u64> {
        Ok(self.ask(board, Wants::COUNT)?.and_then(|solution| solution.count).unwrap_or(0))
    }

    /// Judges an answer: the blank's directions as letters, words or run lengths, the numbers of the tiles moved,
    /// shift moves, or the word `unsolvable`.
    ///
    /// ```
    /// let review = tilebase::Solver::default().check(&"243156780".parse()?, "lrluuldrdr")?;
    /// assert_eq!((review.verdict, review.mistake_step), (tilebase::Verdict::Longer, Some(2)));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn check(&self, board: &Board, answer: &str) -> Result<Review> {
        self.check_as(board, answer, Notation::Blank)
    }

    /// As [`Solver::check`], where directions are in this notation.
    ///
    /// ```
    /// use tilebase::{Notation, Solver, Verdict};
    /// let review = Solver::default().check_as(&"123456708".parse()?, "left", Notation::Tile)?;
    /// assert_eq!(review.verdict, Verdict::Optimal);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn check_as(&self, board: &Board, answer: &str, notation: Notation) -> Result<Review> {
        notation.suits(board)?;
        let plan = self.plan(board)?;
        let board = board.clone().into();
        Ok(self.query(&plan).check(&board, Some(answer.as_bytes()), notation, Wants::DISTANCE)?.review)
    }

    /// An answer's legal moves and where they end, without judging it. `None` if it is unreadable, or says
    /// `unsolvable`.
    ///
    /// ```
    /// let play = tilebase::Solver::default().play(&"123456078".parse()?, "r, d, r", tilebase::Notation::Blank).unwrap();
    /// assert_eq!((play.played.len(), play.end.to_string()), (1, "1 2 3/4 5 6/7 0 8".into()));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn play(&self, board: &Board, answer: &str, notation: Notation) -> Option<Play> {
        let mut reader = ReplyReader::default();
        let reply = reader.read_reply(answer.as_bytes(), &board.clone().into(), notation, &self.runtime.extraction);
        Play::of(board, reply, self.metric())
    }

    /// The stretches of these moves for which fewer are found, with as much work as the [effort](crate::Options::effort)
    /// allows. The moves need not solve the board, but each must be legal.
    ///
    /// ```
    /// let solver = tilebase::Solver::default();
    /// let board = "123456708".parse()?;
    /// let play = solver.play(&board, "udr", tilebase::Notation::Blank).unwrap();
    /// let found = solver.shorten(&board, &play.played)?;
    /// assert_eq!((found.detours[0].first, found.detours[0].last, found.shortened.len()), (1, 2, 1));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn shorten(&self, board: &Board, moves: &[Move]) -> Result<Shortening> {
        board.after_all(moves)?;
        self.runtime.shorten(board, moves, self.metric())
    }

    /// Moves that take the goal to the board: its [route](Answer::route) backwards. `None` also for a loose goal.
    ///
    /// ```
    /// let scramble = tilebase::Solver::default().scramble(&"123456708".parse()?)?;
    /// assert_eq!(scramble, Some(vec![tilebase::Direction::Left.into()]));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn scramble(&self, board: &Board) -> Result<Option<Vec<Move>>> {
        if self.plan(board)?.target.is_loose() {
            return Ok(None);
        }
        Ok(self.answer(board, Wants::ROUTE)?.route().map(backwards))
    }

    /// Each board along the [route](Answer::route), from this one. It is empty if there is no route.
    ///
    /// ```
    /// assert_eq!(tilebase::Solver::default().steps(&"123456078".parse()?)?.len(), 3);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn steps(&self, board: &Board) -> Result<Vec<Board>> {
        Ok(self
            .answer(board, Wants::ROUTE)?
            .route()
            .map_or(Vec::new(), |route| boards_along(board, route, self.metric()).collect()))
    }

    /// The sum of the tiles' distances from their cells in the goal, not counting the blank. `None` for a shift board.
    ///
    /// ```
    /// let solver = tilebase::Solver::default();
    /// let board = "813402765".parse()?;
    /// assert_eq!((solver.manhattan(&board)?, solver.misplaced(&board)?), (Some(10), Some(5)));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn manhattan(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.estimates(board)?.map(|estimates| estimates.manhattan))
    }

    /// The number of tiles that are not in their cells in the goal, not counting the blank. `None` for a shift board.
    pub fn misplaced(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.estimates(board)?.map(|estimates| estimates.misplaced))
    }

    fn estimates(&self, board: &Board) -> Result<Option<Estimates>> {
        Ok(if board.slide().is_some() { self.goal().target(board)?.estimates(board) } else { None })
    }

    /// `count` different solvable boards whose distances are in the range; `..` means any. The draw is uniform,
    /// unless a range is given for over 12 cells. A seed gives the same boards in every release, and as the command.
    /// [`Options::each`](crate::Options::each) and [`Options::repeats`](crate::Options::repeats) change the draw.
    ///
    /// ```
    /// let solver = tilebase::Solver::default();
    /// let boards = solver.sample(tilebase::Size::THREE_BY_THREE, 20..=20, 5, 1)?;
    /// assert_eq!(solver.distance(&boards[4])?, Some(20));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn sample(&self, size: Size, distance: impl RangeBounds<u32>, count: usize, seed: u64) -> Result<Vec<Board>> {
        let nearest = match distance.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let farthest = match distance.end_bound() {
            Bound::Included(&end) => end,
            Bound::Excluded(&end) => end.checked_sub(1).ok_or_else(|| bad_request!("no distance is under 0"))?,
            Bound::Unbounded => u32::MAX,
        };
        let distance = Some(nearest..=farthest).filter(|range| self.runtime.each || *range != (0..=u32::MAX));
        let sample = Sample {
            size: Some(size),
            has_symbols: true,
            distance,
            count: Some(count as u64),
            each: self.runtime.each,
            repeats: self.runtime.repeats,
            at_most: self.runtime.at_most,
            seed,
            ..Sample::default()
        };
        let mut boards = Vec::new();
        self.draw(&sample, &mut |board| {
            boards.try_reserve(1).map_err(|error| room::no_memory(format!("hold {count} boards"), error))?;
            boards.push(board.clone());
            Ok(())
        })?;
        Ok(boards)
    }

    /// The number of boards at each distance from 0, for a size of up to 12 cells, or up to 16 if the goal is loose
    /// enough. Under [`MaxDistance::Moves`](crate::MaxDistance::Moves) it counts only so far, for any size that memory allows.
    ///
    /// ```
    /// let counts = tilebase::Solver::default().stats(tilebase::Size::THREE_BY_THREE)?;
    /// assert_eq!((counts.len(), counts.iter().sum::<u64>()), (32, 181_440));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn stats(&self, size: Size) -> Result<Vec<u64>> {
        self.count_boards(size)
    }

    /// Stores the fastest tables for boards of this size, unless sound ones are there. For 12 cells and more
    /// that takes seconds, or for 5×5 a minute or two, and up to 2 GB of memory. A solver that already has the small
    /// table open keeps using it.
    ///
    /// ```
    /// tilebase::Solver::default().build(tilebase::Size::THREE_BY_THREE)?;
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn build(&self, size: Size) -> Result<()> {
        self.best_table(size)?
            .and_additions()
            .into_iter()
            .try_for_each(|id| self.runtime.store.build(id, false, &self.runtime.control).map(drop))
    }
}
