//! Makes several classes of tile look alike. No board is then farther from the goal than before, and there are far
//! fewer.

use crate::{
    engine::slide::symmetry::Symmetry,
    kernel::{
        inputs::Cells,
        multiset::ranker::{MultisetRanker, arrangements},
    },
    puzzle::{class_goal::ClassGoal, moves::Direction, size::Size},
};

/// Only boards of up to this many open cells are relabelled, and none that has several blanks.
pub(crate) const LABELLED_CELLS: usize = 16;

/// A goal in labels. On a sliding board, label 0 is the blank alone. Tiles that the goal does not name have the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Labelling {
    pub(super) size: Size,
    /// The number of tiles that have each label.
    pub(super) counts: Vec<u8>,
    /// For each open cell, the label that must be there, if any.
    pub(super) wanted: Vec<Option<u8>>,
}

/// How a class goal's boards are seen as those of a labelling.
pub(super) struct Mapping {
    pub ranker: MultisetRanker,
    pub transposes: bool,
    /// For each class, the first class that has the same label. Mappings that agree in this give the same distances.
    pub groups: Cells,
}

impl Labelling {
    /// Here and below, a goal is [without walls](ClassGoal::without_walls).
    pub fn suits(class_goal: &ClassGoal) -> bool {
        class_goal.cells() <= LABELLED_CELLS && !class_goal.outline().has_several_blanks()
    }

    /// The labelling that loses nothing. `None` if it would have over `most` arrangements.
    pub fn complete(class_goal: &ClassGoal, most: u64) -> Option<Labelling> {
        let labelling = Labelling::suits(class_goal).then(|| Labelling::of(class_goal, &MultisetRanker::UNCHANGED));
        labelling.filter(|labelling| labelling.arrangements() <= most)
    }

    /// The complete labelling if it fits, or else up to `count` different ones, each of up to `most` arrangements.
    pub fn choose(class_goal: &ClassGoal, most: u64, count: usize) -> Vec<Labelling> {
        if let Some(complete) = Labelling::complete(class_goal, most) {
            return vec![complete];
        }
        let mut chosen = Vec::new();
        let mut seen = Vec::new();
        for tour in tours(class_goal) {
            let mut finest_first =
                (1..=class_goal.members.len()).rev().map(|groups| Labelling::along(class_goal, &tour, groups));
            let Some(labelling) = finest_first.find(|labelling| labelling.arrangements() <= most) else { continue };
            let groupings: Vec<_> = labelling.mappings(class_goal).map(|mapping| mapping.groups).collect();
            if chosen.len() < count && !seen.contains(&groupings[0]) {
                seen.extend(groupings);
                chosen.push(labelling);
            }
        }
        chosen
    }

    /// The labelling that gives the classes these labels, which must leave no number out.
    pub fn of(class_goal: &ClassGoal, labels: &Cells) -> Labelling {
        let label = |class: u8| labels[usize::from(class)];
        let mut counts = vec![0; 16];
        class_goal.classes().for_each(|class| counts[usize::from(label(class))] += class_goal.count(class) as u8);
        counts.retain(|&count| count > 0);
        Labelling {
            size: class_goal.size,
            counts,
            wanted: class_goal.wanted.iter().map(|class| class.map(label)).collect(),
        }
    }

    /// Cuts the named classes, in the order that the tour meets their homes, into groups of about as many tiles each.
    fn along(class_goal: &ClassGoal, tour: &[usize], groups: usize) -> Labelling {
        let mut named = Vec::new();
        for class in tour.iter().filter_map(|&cell| class_goal.wanted[cell]) {
            let is_blank = class == 0 && class_goal.slides();
            let is_named_tile = !is_blank && Some(class) != class_goal.unnamed;
            if is_named_tile && !named.contains(&class) {
                named.push(class);
            }
        }
        let tiles: usize = named.iter().map(|&class| class_goal.count(class)).sum();
        let mut labels = [0; 16];
        let mut label = u8::from(class_goal.slides());
        let mut before = 0;
        let mut last_group = None;
        for class in named {
            let group = (2 * before + class_goal.count(class)) * groups / (2 * tiles);
            label += u8::from(last_group.replace(group).is_some_and(|last| last != group));
            labels[usize::from(class)] = label;
            before += class_goal.count(class);
        }
        if let Some(unnamed) = class_goal.unnamed {
            labels[usize::from(unnamed)] = label + u8::from(last_group.is_some());
        }
        Labelling::of(class_goal, &labels)
    }

    pub fn arrangements(&self) -> u64 {
        arrangements(&self.counts)
    }

    /// A mapping for each symmetry under which this is a labelling of the class goal. A shift board may also be moved
    /// round bodily.
    pub(super) fn mappings(&self, class_goal: &ClassGoal) -> impl Iterator<Item = Mapping> {
        let size = class_goal.size;
        let offsets = if class_goal.slides() { 1 } else { size.cells() };
        let symmetries = (0..offsets).flat_map(move |round| {
            // Each symmetry starts from another offset, because views that are alike add little to one another.
            Symmetry::between(size, self.size)
                .enumerate()
                .map(move |(number, symmetry)| (symmetry, (round + 5 * number) % offsets))
        });
        let places = Vec::from_iter(class_goal.outline().open_cells());
        symmetries.filter_map(move |(symmetry, offset)| {
            let mut sources = [0; 16];
            let (down, across) = size.place(offset);
            for (cell, &place) in places.iter().enumerate() {
                let (row, column) = size.place(place);
                let moved = (row + down) % size.height() * size.width() + (column + across) % size.width();
                // A symmetry must take the walls to walls.
                sources[places.binary_search(&symmetry.cell(size, moved)).ok()?] = cell as u8;
            }
            self.mapping(class_goal, sources, symmetry.direction(Direction::Left).is_vertical())
        })
    }

    /// The mapping that takes each cell's tile from `sources`. `None` unless each class has one label throughout, and
    /// each label then has the right number of tiles.
    fn mapping(&self, class_goal: &ClassGoal, sources: Cells, transposes: bool) -> Option<Mapping> {
        let mut labels = [None; 16];
        labels[0] = class_goal.slides().then_some(0);
        for (&label, &source) in self.wanted.iter().zip(&sources) {
            match (class_goal.wanted[usize::from(source)], label) {
                (Some(class), Some(label)) if *labels[usize::from(class)].get_or_insert(label) == label => {}
                (None, None) => {}
                _ => return None,
            }
        }
        let labels = labels.map(|label| label.unwrap_or(self.counts.len() as u8 - 1));
        let mut counts = self.counts.clone();
        for class in class_goal.classes() {
            let left = &mut counts[usize::from(labels[usize::from(class)])];
            *left = left.checked_sub(class_goal.count(class) as u8)?;
        }
        let first_alike = |label: u8| labels.iter().position(|&other| other == label).unwrap_or(0) as u8;
        let groups =
            std::array::from_fn(|class| if class < class_goal.members.len() { first_alike(labels[class]) } else { 0 });
        Some(Mapping { ranker: MultisetRanker::new(&self.counts, sources, labels), transposes, groups })
    }
}

/// Orders of the cells in which neighbours stay close, so that a label's tiles belong together.
fn tours(class_goal: &ClassGoal) -> Vec<Vec<usize>> {
    let size = class_goal.size;
    let places = Vec::from_iter(class_goal.outline().open_cells());
    // Back and forth along strips that are `breadth` lines wide.
    let strips = |breadth: usize, are_rows: bool| {
        let mut cells: Vec<_> = (0..places.len()).collect();
        cells.sort_by_cached_key(|&cell| {
            let (row, column) = size.place(places[cell]);
            let (line, along) = if are_rows { (row, column as isize) } else { (column, row as isize) };
            (line / breadth, if (line / breadth).is_multiple_of(2) { along } else { -along }, line)
        });
        cells
    };
    let plain = [strips(2, true), strips(1, true), strips(2, false), strips(1, false)];
    // Starting a cell later gives other groups, with fewer symmetries of their own and so more views.
    let turned = plain.clone().map(|tour| [&tour[1..], &tour[..1]].concat());
    [plain, turned].concat()
}
