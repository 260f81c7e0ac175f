//! The stored tables of the other rules: what each is for, and which labellings it holds.

use std::fmt;

use crate::{
    engine::{
        relabel::{
            labelling::{LABELLED_CELLS, Labelling},
            moves::RotationMoves,
            parts::Parts,
        },
        slide::alignment::TableShape,
    },
    puzzle::{
        board::Puzzle,
        class_goal::{ClassGoal, GoalLayout},
        goal::Goal,
        metric::Metric,
        moves::Order,
        outline::Outline,
        size::Size,
        slide::SlideBoard,
    },
};

/// The most arrangements in one labelling of a table that is made on first use, and in one that `build` makes.
pub(crate) const FIRST_USE_ARRANGEMENTS: u64 = 16_000_000;
pub(crate) const BUILT_ARRANGEMENTS: u64 = 700_000_000;

/// For 4×4 multi-tile moves with the blank first: of 14 labellings tried, four that did well together, and better than
/// those chosen by rule. The first is T. Rokicki's.
const MULTI_TILE_FIFTEEN: [[u8; 16]; 4] = [
    [0, 2, 2, 1, 2, 2, 1, 1, 3, 3, 1, 1, 3, 3, 4, 4],
    [0, 1, 2, 2, 1, 1, 2, 2, 3, 3, 4, 4, 3, 3, 4, 4],
    [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 3, 3, 4, 4, 4, 4],
    [0, 1, 2, 2, 1, 3, 4, 2, 1, 3, 4, 2, 3, 3, 4, 4],
];

/// A puzzle, a metric and a goal. An exact goal is that of a [`TableShape`], which serves every other by symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub puzzle: Puzzle,
    metric: Metric,
    layout: GoalLayout,
    pub size: Size,
    /// The blank's cell in an exact sliding goal, and otherwise 0.
    blank: u8,
    /// Whether the complete table is small enough to make on first use, so that there is no other.
    pub is_small: bool,
}

impl Rules {
    /// Each set of rules has a different [slot](Rules::slot) under this number.
    pub const SLOTS: usize = 12 * 7 * 7 * 8;

    /// The rules of the table for a class goal. `None` if no stored table serves the class goal, or another engine
    /// does.
    pub fn of(class_goal: &ClassGoal, metric: Metric) -> Option<Rules> {
        let may_be_stored = class_goal.size.cells() <= LABELLED_CELLS && class_goal.outline().is_plain();
        let layout = class_goal.layout.filter(|_| may_be_stored)?;
        let has_own_engine = match class_goal.puzzle {
            Puzzle::Slide => (metric, layout) == (Metric::Single, GoalLayout::Exact),
            Puzzle::Shift => class_goal.size == Size::THREE_BY_THREE,
        };
        if has_own_engine {
            return None;
        }
        let mut size = class_goal.size;
        let mut blank = 0;
        if layout == GoalLayout::Exact {
            let home = class_goal.wanted.iter().position(|&class| class_goal.slides() && class == Some(0));
            let shape = TableShape::of(size, home.unwrap_or(0))?;
            size = shape.size();
            blank = shape.blank() as u8;
        }
        let is_small = Labelling::complete(class_goal, FIRST_USE_ARRANGEMENTS).is_some();
        Some(Rules { puzzle: class_goal.puzzle, metric, layout, size, blank, is_small })
    }

    pub fn all() -> Vec<Rules> {
        let mut all = Vec::new();
        let sizes =
            (2..=8).flat_map(|width| (2..=LABELLED_CELLS / width).flat_map(move |height| Size::new(width, height)));
        for (size, puzzle) in sizes.flat_map(|size| [(size, Puzzle::Slide), (size, Puzzle::Shift)]) {
            for (layout, blank) in (0..size.cells() as u8)
                .map(|blank| (GoalLayout::Exact, blank))
                .chain([(GoalLayout::Rows, 0), (GoalLayout::Fringe, 0)])
            {
                let class_goal =
                    Rules { puzzle, metric: Metric::Single, layout, size, blank, is_small: false }.class_goal();
                for rules in
                    [Metric::Single, Metric::Multi].into_iter().flat_map(|metric| Rules::of(&class_goal, metric))
                {
                    if (rules.size, rules.blank) == (size, blank) {
                        all.push(rules);
                    }
                }
            }
        }
        all
    }

    /// A number under 12 for the layout, the metric and the puzzle.
    fn kind(self) -> u8 {
        4 * self.layout as u8 + 2 * u8::from(self.metric == Metric::Multi) + u8::from(self.puzzle == Puzzle::Shift)
    }

    pub fn slot(self) -> usize {
        ((usize::from(self.kind()) * 7 + self.size.width() - 2) * 7 + self.size.height() - 2) * 8
            + usize::from(self.blank)
    }

    pub fn identity(self, is_large: bool) -> [u8; 4] {
        [16 + 16 * u8::from(is_large) + self.kind(), self.size.width() as u8, self.size.height() as u8, self.blank]
    }

    fn goal(self) -> Goal {
        match (self.layout, self.puzzle) {
            (GoalLayout::Rows, _) => Goal::ROWS,
            (GoalLayout::Fringe, _) => Goal::FRINGE,
            (GoalLayout::Exact, Puzzle::Shift) => Goal::LAST,
            (GoalLayout::Exact, Puzzle::Slide) => {
                Goal::of_board(&SlideBoard::in_order(self.size, self.blank.into()).into())
            }
        }
    }

    fn class_goal(self) -> ClassGoal {
        let solved = self.goal().solved(Outline::plain(self.puzzle, self.size)).expect("the goal is for this size");
        if self.layout == GoalLayout::Exact {
            ClassGoal::exact(&solved)
        } else {
            ClassGoal::of_layout(self.layout, &solved)
        }
    }

    /// How many kinds of tile the goal tells apart.
    pub fn classes(self) -> usize {
        self.class_goal().members.len()
    }

    pub fn move_generator(self) -> RotationMoves {
        RotationMoves::new(self.class_goal(), self.metric, Order::default())
    }

    pub fn parts(self, is_large: bool) -> Parts {
        let move_generator = self.move_generator();
        let rules = (self.puzzle, self.metric, self.layout);
        let is_fifteen = (self.size.width(), self.size.height(), self.blank) == (4, 4, 0);
        if is_large && is_fifteen && rules == (Puzzle::Slide, Metric::Multi, GoalLayout::Exact) {
            return Parts::of(
                &move_generator,
                MULTI_TILE_FIFTEEN.iter().map(|labels| Labelling::of(&move_generator.class_goal, labels)).collect(),
            );
        }
        Parts::choose(&move_generator, if is_large { BUILT_ARRANGEMENTS } else { FIRST_USE_ARRANGEMENTS })
    }

    /// The words that tell these rules from others of their size.
    fn words(self) -> impl Iterator<Item = &'static str> {
        let layout = [None, Some("rows"), Some("fringe")][self.layout as usize];
        [(self.puzzle == Puzzle::Shift).then_some("shift"), (self.metric == Metric::Multi).then_some("multi"), layout]
            .into_iter()
            .flatten()
    }

    /// The start of the names of these rules' files.
    pub fn stem(self) -> String {
        let blank =
            (self.layout == GoalLayout::Exact && self.puzzle == Puzzle::Slide).then(|| format!("-blank{}", self.blank));
        format!(
            "{}{}{}",
            self.size,
            blank.unwrap_or_default(),
            self.words().map(|word| format!("-{word}")).collect::<String>()
        )
    }

    /// What `build` must be told to make these rules' table.
    pub fn arguments(self) -> String {
        let option = |word| {
            let name = match word {
                "shift" => "puzzle",
                "multi" => "metric",
                _ => "goal",
            };
            format!(" --{name} {word}")
        };
        let goal =
            (self.blank > 0).then(|| format!(" --goal '{}'", SlideBoard::in_order(self.size, self.blank.into())));
        format!("{}{}{}", self.size, self.words().map(option).collect::<String>(), goal.unwrap_or_default())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.size, self.words().collect::<Vec<_>>().join(" "))
    }
}
