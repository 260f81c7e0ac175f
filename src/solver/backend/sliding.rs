//! Single steps to one sliding board whose tiles all differ: a complete table, or else a search on Manhattan distance
//! or on pattern databases.

use std::{
    borrow::Cow,
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use arrayvec::ArrayVec;

use super::interface::{Backend, GROUP_BOARDS};
use crate::{
    engine::{
        halt::Halt,
        route::{router, sliding::shortcut::Shortcut},
        search::{
            iteration::Machine,
            state::{Search, UpperBound},
        },
        slide::{
            alignment::{Alignment, TABLE_CELLS},
            complete::{lookup::Lookup, packed::PackedPaths},
            search::{additive::Additive, manhattan::Manhattan, moves::SlideMoves, perimeter::Perimeter},
        },
    },
    puzzle::{
        board::Board,
        class_goal::ClassGoal,
        metric::Metric,
        moves::{Move, Order},
        outcome::{Effort, Outcome, Wants},
        slide::SlideBoard,
    },
    store::{catalogue::TableId, open::OpenTable, tables::TableStore},
    table::{fault::Damage, shelf::Shelf},
};

/// By default, the search of a board of over 16 cells stops after this many nodes.
const DEFAULT_NODES: u64 = 20_000_000;
/// A board of up to 16 cells is usually solved in microseconds if its Manhattan distance is no more than this.
const NEAR: u32 = 25;
/// Making a goal's perimeter takes about as long as searching this many near boards.
const WORTH_A_PERIMETER: u64 = 1_000;

pub(in crate::solver) struct Sliding {
    /// Its tiles are numbered from 1.
    pub goal: SlideBoard,
    /// If the boards' tiles are anything else, the goal whose classes number them.
    renumbering: Option<ClassGoal>,
    order: Order,
    /// How its boards map onto tables, if their size has any.
    pub alignment: Option<Alignment>,
    /// Every 3×3 solution, once a batch has found it worth working them out. `None` inside if that failed.
    pub packed: OnceLock<Option<PackedPaths>>,
    searching: OnceLock<Box<Searching>>,
}

/// What every search for one goal starts from.
struct Searching {
    moves: SlideMoves,
    manhattan: Manhattan,
    /// Made once enough boards have been searched, which `searched` counts until then.
    perimeter: OnceLock<Perimeter>,
    searched: AtomicU64,
}

impl Sliding {
    pub fn new(goal: SlideBoard, renumbering: Option<ClassGoal>, order: Order) -> Sliding {
        let alignment = Alignment::new(&goal);
        Sliding { goal, renumbering, order, alignment, packed: OnceLock::new(), searching: OnceLock::new() }
    }

    /// The table must be complete.
    #[inline]
    pub fn lookup<'a>(&'a self, store: &TableStore, table: &'a OpenTable) -> Lookup<'a> {
        Lookup::new(&table.table, self.alignment.as_ref().expect("its size has tables"), self.order, store.kernel)
    }

    fn is_large(&self) -> bool {
        self.goal.size().cells() > TABLE_CELLS
    }

    #[inline]
    fn numbered<'a>(&self, board: &'a Board) -> Cow<'a, SlideBoard> {
        match &self.renumbering {
            Some(goal) => {
                Cow::Owned(SlideBoard::from_cells(goal.size, &goal.classes_of(board)).expect("each class is one tile"))
            }
            None => Cow::Borrowed(board.slide().expect("a plan is made for its board")),
        }
    }

    fn searching(&self) -> &Searching {
        self.searching.get_or_init(|| {
            let moves = SlideMoves::new(self.goal.size(), self.order);
            let manhattan = Manhattan::new(&self.goal, self.order);
            Box::new(Searching { moves, manhattan, perimeter: OnceLock::new(), searched: 0.into() })
        })
    }

    /// One search makes it, and the others do not wait for that.
    fn perimeter(&self) -> &Perimeter {
        let Searching { perimeter, searched, .. } = self.searching();
        match perimeter.get() {
            Some(made) => made,
            None if searched.fetch_add(1, Relaxed) == WORTH_A_PERIMETER => {
                perimeter.get_or_init(|| Perimeter::new(&self.goal))
            }
            None => Perimeter::NONE,
        }
    }

    fn search_on(&self, tables: &[&OpenTable], board: &SlideBoard, search: &mut Search) -> Result<Outcome, Halt> {
        let Searching { moves, manhattan, .. } = self.searching();
        if tables.is_empty() {
            // Whether there is a perimeter depends on other boards, so a search whose work is limited goes without.
            let perimeter = if search.nodes_left.is_none() { self.perimeter() } else { Perimeter::NONE };
            return manhattan.search(search, moves, board, perimeter).map(Outcome::Solved);
        }
        let shelf = Shelf::new(tables.iter().map(|open| &open.table));
        let additive = Additive::new(search.machine.kernel, OpenTable::library(tables), &shelf, &self.goal);
        search.run(&additive.ok_or(Damage::Contents)?, moves, board).map(Outcome::Solved)
    }
}

impl Backend for Sliding {
    fn may_be_solvable(&self, board: &Board) -> bool {
        self.numbered(board).can_reach(&self.goal)
    }

    fn best_table(&self) -> Option<TableId> {
        self.alignment.as_ref().map(|alignment| TableId::best(alignment.shape))
    }

    fn default_nodes(&self) -> Option<u64> {
        self.is_large().then_some(DEFAULT_NODES)
    }

    fn nodes_in_a_second(&self) -> u64 {
        if self.is_large() { 6_000_000 } else { 30_000_000 }
    }

    fn looks_quick(&self, board: &Board, reach: u32) -> bool {
        let distance = u32::from(self.searching().manhattan.distance(&self.numbered(board)));
        distance > reach || distance <= NEAR && !self.is_large()
    }

    fn look_up(
        &self,
        store: &TableStore,
        table: &OpenTable,
        boards: &[&Board],
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<(), Damage> {
        let cells: ArrayVec<_, GROUP_BOARDS> = boards.iter().map(|board| self.numbered(board).small()).collect();
        match self.packed.get() {
            Some(Some(paths)) if !wants.count && boards.len() > 1 => {
                paths.answer::<GROUP_BOARDS>(&cells, wants, outcomes)
            }
            _ => self.lookup(store, table).answer(&cells, wants, outcomes)?,
        }
        Ok(())
    }

    fn search(&self, tables: &[&OpenTable], board: &Board, search: &mut Search) -> Result<Outcome, Halt> {
        let board = &*self.numbered(board);
        // In JavaScript the router's weights are a download, which only a 5×5 search repays.
        let is_worth_loading = !cfg!(feature = "hosted") || self.is_large();
        // Where work is limited, a shortcut would change which boards are solved.
        if search.nodes_left.is_some() || !is_worth_loading {
            return self.search_on(tables, board, search);
        }
        let shortcut = Shortcut::new(board, &self.goal);
        let mut with_shortcut = Search { upper_bound: Some(&shortcut), ..search.clone() };
        let result = self.search_on(tables, board, &mut with_shortcut);
        (search.progress, search.expanded) = (with_shortcut.progress, with_shortcut.expanded);
        result
    }

    fn route(&self, machine: Machine, board: &Board, effort: Effort) -> Result<Vec<Move>, Halt> {
        let goal = self.renumbering.clone().unwrap_or_else(|| ClassGoal::exact(&self.goal.clone().into()));
        router::route(machine, board, &goal, Metric::Single, effort)
    }

    fn shortcut(&self, machine: Machine, board: &Board, nodes: u64) -> Result<Vec<Move>, Halt> {
        Ok(Shortcut::new(&self.numbered(board), &self.goal).solution(machine, 0, nodes)?.to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Tables,
        platform::{control::Control, rng::Rng},
        puzzle::{moves::Direction, size::Size},
    };

    /// The command's tests compare near boards with a plain search, but Manhattan distance solves most of those before
    /// any table is asked. Here the tables take each search from its start.
    #[test]
    fn a_search_on_tables_alone_agrees_with_one_on_none() {
        let store = TableStore::new(&Tables::InMemory, None);
        let machine = Machine { kernel: store.kernel, cores: &store.cores, go_on: &|| Ok(()) };
        let mut rng = Rng::new(1, 0);
        for (width, height, blank) in [(2, 6, 11), (7, 2, 3), (5, 3, 7), (4, 4, 10)] {
            let mut cells: Vec<u8> = (1..(width * height) as u8).collect();
            rng.shuffle(&mut cells);
            cells.insert(blank, 0);
            let goal = SlideBoard::from_cells(Size::new(width, height).unwrap(), &cells).unwrap();
            let mut order = Order::default();
            rng.shuffle(&mut order.directions);
            let backend = Sliding::new(goal.clone(), None, order);
            let table = store.get(backend.slot(&store).unwrap(), &Control::default()).unwrap();
            for _ in 0..30 {
                let mut board = goal.clone();
                (0..120).for_each(|_| _ = board.slide(rng.pick(&Direction::ALL)));
                let search = || Search::new(machine, Wants::MOVES | Wants::NEXT | Wants::COUNT);
                let expected = backend.search_on(&[], &board, &mut search()).unwrap();
                assert!(expected.count().is_some());
                assert_eq!(backend.search_on(&[table], &board, &mut search()).unwrap(), expected, "{board:?}");
            }
        }
    }
}
