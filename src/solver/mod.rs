//! The solver: the one door to both puzzles and their tables.

#[cfg(feature = "python")]
pub(crate) mod arrays;
pub(crate) mod query;
pub(crate) mod review;
pub(crate) mod sample;

use std::{
    fmt,
    num::NonZeroUsize,
    ops::{Bound, RangeBounds},
    sync::Arc,
    time::Duration,
};

use review::Review;
use sample::request::Sample;

use crate::{
    engine::{
        halt::Halt,
        slide::{
            alignment::{Alignment, SOLVED_CELLS, TableShape},
            complete::{census::Census, layout::COMPLETE_CELLS},
        },
    },
    error::{Result, bad_request},
    notation::{reply::ReplyReader, spelling::Notation, syntax::ParsedBoard},
    platform::control::{Cancel, Control, Event},
    puzzle::{
        board::Board,
        goal::Goal,
        moves::{Move, Order},
        outcome::{Answer, Wants},
        size::Size,
    },
    store::{catalogue::TableId, folder::Tables, open::OpenTable, tables::TableStore},
};

/// How to make a [`Solver`]. Start from the default and set what differs.
///
/// ```
/// use tilebase::{Goal, Options, Solver, Tables};
/// let mut options = Options::default();
/// options.goal = Goal::FIRST;
/// options.tables = Tables::InMemory;
/// assert_eq!(Solver::new(options).distance(&"102345678".parse()?)?, Some(1));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What counts as solved.
    pub goal: Goal,
    /// Which of several shortest solutions comes first.
    pub order: Order,
    /// The longest that the search for one sliding board may take.
    pub time_limit: Option<Duration>,
    /// The threads to use; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Where tables are kept.
    pub tables: Tables,
}

pub(crate) fn read_time_limit(seconds: f64) -> Result<Duration> {
    let limit = (seconds >= 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    limit.ok_or_else(|| bad_request!("a time limit is a number of seconds, not under 0"))
}

/// Answers boards of both puzzles. Make one and share it: it is `Send` and `Sync`, and clones share its tables.
///
/// Tables are opened, or built if they are small, by the first call that needs them. They and the number of threads
/// change the speed, never the answer. In every method, `Ok(None)` or an empty list means that there is no solution.
#[derive(Clone)]
pub struct Solver {
    pub(crate) store: Arc<TableStore>,
    pub(crate) goal: Goal,
    pub(crate) order: Order,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) control: Control,
}

impl Solver {
    /// Makes a solver. This touches no file.
    pub fn new(options: Options) -> Solver {
        let store = TableStore::new(&options.tables, options.threads);
        Solver::on(Arc::new(store), &options)
    }

    /// The store has its own tables and threads.
    pub(crate) fn on(store: Arc<TableStore>, options: &Options) -> Solver {
        Solver {
            store,
            goal: options.goal.clone(),
            order: options.order,
            time_limit: options.time_limit,
            control: Control::default(),
        }
    }

    /// A solver on the same tables whose searches and builds end with [`Error::Cancelled`](crate::Error::Cancelled)
    /// once `cancel` is used. A look-up is too quick to notice.
    ///
    /// ```
    /// use tilebase::{Cancel, Error, Solver};
    /// let cancel = Cancel::new();
    /// cancel.cancel(); // Usually from another thread.
    /// let hard = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1".parse()?;
    /// assert!(matches!(Solver::default().with_cancel(&cancel).solve(&hard), Err(Error::Cancelled)));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    #[must_use]
    pub fn with_cancel(&self, cancel: &Cancel) -> Solver {
        let mut solver = self.clone();
        solver.control.cancel = Some(cancel.clone());
        solver
    }

    /// A solver on the same tables that gives its warnings and its progress to `listener`. That may be called from
    /// any thread, and must not itself ask the solver anything.
    ///
    /// ```
    /// use tilebase::{Event, Solver};
    /// let solver = Solver::default().with_events(|event| match event {
    ///     Event::Warning(warning) => eprintln!("{warning}"),
    ///     Event::Building { table, share, .. } => eprintln!("{table}: {:.0}%", 100.0 * share),
    ///     _ => {}
    /// });
    /// ```
    #[must_use]
    pub fn with_events(&self, listener: impl Fn(Event) + Send + Sync + 'static) -> Solver {
        let mut solver = self.clone();
        solver.control.listener = Some(Arc::new(listener));
        solver
    }

    fn ask(&self, board: &Board, wants: Wants) -> Result<Option<Answer>> {
        self.query(&self.goal.target(board)?).solve(board, wants)
    }

    /// The first shortest solution in move order.
    ///
    /// ```
    /// let solver = tilebase::Solver::default();
    /// let moves = solver.solve(&"2 3 4 1 5 x 7 6 8".parse()?)?.unwrap();
    /// assert_eq!(moves.iter().map(ToString::to_string).collect::<String>(), "ldruullddrurdllurrd");
    /// assert_eq!(solver.solve(&"2 1 3 4 5 6 7 8 x".parse()?)?, None);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn solve(&self, board: &Board) -> Result<Option<Vec<Move>>> {
        Ok(self.ask(board, Wants::MOVES)?.map(|answer| answer.moves.to_vec()))
    }

    /// The fewest moves that solve the board.
    ///
    /// ```
    /// let board = "OOOO0 RRRR1 OOOO0 / OOOO0 OOOO0 OOOO0 / OOOO0 RRRR0 OOOO0".parse()?;
    /// assert_eq!(tilebase::Solver::default().distance(&board)?, Some(2));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.ask(board, Wants::DISTANCE)?.and_then(|answer| answer.status.distance()).map(u32::from))
    }

    /// The first move of [`Solver::solve`]'s solution; `None` also for a solved board.
    /// Once a complete table is open, as the 3×3 one is after any 3×3 call, this allocates nothing.
    ///
    /// ```
    /// let hint = tilebase::Solver::default().hint(&"123456708".parse()?)?;
    /// assert_eq!(hint, Some(tilebase::Direction::Right.into()));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn hint(&self, board: &Board) -> Result<Option<Move>> {
        Ok(self.ask(board, Wants::MOVES)?.and_then(|answer| answer.moves.first().copied()))
    }

    /// Every move that starts a shortest solution, in move order.
    ///
    /// ```
    /// assert_eq!(tilebase::Solver::default().next_moves(&"243156780".parse()?)?.len(), 2);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn next_moves(&self, board: &Board) -> Result<Vec<Move>> {
        Ok(self.ask(board, Wants::NEXT)?.map_or(Vec::new(), |answer| answer.next.to_vec()))
    }

    /// The number of shortest solutions: 1 for a solved board, 0 for an unsolvable one.
    ///
    /// ```
    /// assert_eq!(tilebase::Solver::default().count(&"867254301".parse()?)?, 40);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn count(&self, board: &Board) -> Result<u64> {
        Ok(self.ask(board, Wants::COUNT)?.map_or(0, |answer| answer.count))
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
        let target = self.goal.target(board)?;
        let (query, mut reader) = (self.query(&target), ReplyReader::default());
        let status = query.answer(board, Wants::DISTANCE)?.status;
        query.review(board, status, reader.read(answer.as_bytes(), &ParsedBoard::from(board.clone()), Notation::Blank))
    }

    /// `count` different solvable sliding boards whose distances are in the range; `..` means any. The draw is uniform,
    /// unless a range is given for over 12 cells. A seed gives the same boards in every release, and as the command.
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
        let distance = Some(nearest..=farthest).filter(|range| *range != (0..=u32::MAX));
        let sample = Sample { size: Some(size), distance, count: Some(count as u64), seed, ..Sample::default() };
        let mut boards = Vec::new();
        self.draw(&sample, &mut |board| {
            boards.push(board.clone());
            Ok(())
        })?;
        Ok(boards)
    }

    /// The number of sliding boards at each distance from 0, for a size of up to 12 cells.
    ///
    /// ```
    /// let counts = tilebase::Solver::default().stats(tilebase::Size::THREE_BY_THREE)?;
    /// assert_eq!((counts.len(), counts.iter().sum::<u64>()), (32, 181_440));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn stats(&self, size: Size) -> Result<Vec<u64>> {
        self.census(size, |census| self.store.cores.install(|| census.counts()))
    }

    pub(crate) fn census<T>(&self, size: Size, mut work: impl FnMut(&Census) -> Result<T>) -> Result<T> {
        let alignment = Alignment::new(&self.goal.slide(size)?)
            .filter(|_| size.cells() <= COMPLETE_CELLS)
            .ok_or_else(|| bad_request!("{size} has too many boards to count: the limit is {COMPLETE_CELLS} cells"))?;
        let count = |open: &OpenTable| Ok::<_, Halt>(work(&Census::new(&open.table, &alignment)?));
        self.store.with_exactly(TableId::Complete(alignment.shape), &self.control, count)?
    }

    /// Stores the fastest table for sliding boards of this size, unless a sound one is there. For 12 cells and more
    /// that takes seconds and up to 2 GB of memory. A solver that already has the small table open keeps using it.
    ///
    /// ```
    /// tilebase::Solver::default().build(tilebase::Size::THREE_BY_THREE)?;
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn build(&self, size: Size) -> Result<()> {
        self.store.build(self.best_table(size)?, false, &self.control).map(drop)
    }

    /// `shift`, or a size.
    pub(crate) fn table_named(&self, name: &str) -> Result<TableId> {
        if name.eq_ignore_ascii_case("shift") { Ok(TableId::Shift) } else { self.best_table(name.parse()?) }
    }

    pub(crate) fn size_or_default(&self, size: Option<Size>) -> Size {
        size.or(self.goal.size()).unwrap_or(Size::THREE_BY_THREE)
    }

    fn best_table(&self, size: Size) -> Result<TableId> {
        let shape = TableShape::of(size, self.goal.slide(size)?.blank());
        shape
            .map(TableId::best)
            .ok_or_else(|| bad_request!("there are no tables for {size}: the limit is {SOLVED_CELLS} cells"))
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Options::default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solver").field("goal", &self.goal).field("order", &self.order).finish_non_exhaustive()
    }
}
