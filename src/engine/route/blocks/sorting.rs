//! Puts the tiles of every block in their places.

use super::{ears::Ears, mover::Mover, triples::sort_core};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    puzzle::{blocks::Block, moves::Move, outline::Outline, parity::is_odd},
};

/// The steps that take the tile in each cell to its destination, which they must all be able to reach.
pub(in crate::engine::route) fn sort_blocks(
    machine: Machine,
    outline: Outline,
    classes: &[u8],
    destinations: Vec<usize>,
) -> Result<Vec<Move>, Halt> {
    let blanks: Vec<_> = (0..classes.len()).filter(|&cell| classes[cell] == 0).collect();
    let mut mover = Mover {
        outline,
        goal: (0..classes.len()).collect(),
        blanks: blanks.iter().map(|&blank| destinations[blank]).collect(),
        board: destinations,
        blank: blanks[0],
        moves: Vec::new(),
    };
    if outline.has_several_blanks() {
        let block = outline.only_block().expect("a board with several blanks is one block");
        if block.is_ring {
            turn_ring(&mut mover, &block.with_entry());
            return Ok(mover.moves);
        }
        choose_blank(&mut mover, &blanks);
    }
    let home = mover.board[mover.blank];
    mover.walk(outline.path_between(mover.blank, home).expect("the blank can get home"));
    for block in outline.blocks(home) {
        if !block.cells.iter().all(|&cell| mover.is_right(cell)) {
            sort_block(machine, &mut mover, &block)?;
        }
    }
    Ok(mover.moves)
}

/// Chooses one of several blanks to do the work. If the parity is then wrong, one step of another mends it.
fn choose_blank(mover: &mut Mover, blanks: &[usize]) {
    let outline = mover.outline;
    let beside_tile = |&blank: &usize| Some((blank, outline.neighbours(blank).find(|&next| !mover.has_blank(next))?));
    let (spare, tile) = blanks.iter().find_map(beside_tile).expect("some tile can move");
    let worker = blanks[usize::from(blanks[0] == spare)];
    let has_odd_way_home = outline.size.steps(worker, mover.board[worker]) % 2 == 1;
    if is_odd(mover.board.iter().copied()) != has_odd_way_home {
        mover.blank = spare;
        mover.step(tile);
    }
    mover.blank = worker;
}

/// The blank is at home before this, and after it.
fn sort_block(machine: Machine, mover: &mut Mover, block: &Block) -> Result<(), Halt> {
    let Ears { core, ears } = Ears::of(mover, block);
    let way_in = mover.outline.path_between(mover.blank, core[0]).expect("the blank can reach its blocks");
    mover.at_end_of(&way_in, |mover| {
        let mut unfilled = block.with_entry().into_iter().collect();
        for ear in ears.iter().rev() {
            (machine.go_on)()?;
            ear.fill(mover, &mut unfilled);
        }
        mover.walk(
            mover
                .outline
                .path(mover.blank, |cell| cell == core[0], |_, next| unfilled.has(next))
                .expect("it is in the core"),
        );
        match ears.first() {
            Some(ear) if core.len() > 4 => sort_core(machine, mover, &core, ear)?,
            // The only even permutations of three tiles are their turns.
            _ => turn_ring(mover, &core),
        }
        // Among several blanks, another may have been the last to move.
        mover.blank = core[0];
        Ok(())
    })
}

/// Takes the tiles of a ring round to their homes, which are in the same order, the shorter way.
fn turn_ring(mover: &mut Mover, ring: &[usize]) {
    let length = ring.len() as isize;
    let cell_at = |place: isize| ring[place.rem_euclid(length) as usize];
    // Each tile's place on the ring, and its home's. Those count on past a whole lap, so that they stay in order.
    let mut tiles: Vec<[isize; 2]> = Vec::new();
    for place in (0..length).filter(|&place| !mover.has_blank(cell_at(place))) {
        let home = mover.home_of(mover.board[cell_at(place)]);
        let first = tiles.last().map_or(0, |before| before[1]);
        tiles.push([place, (first..).find(|&place| cell_at(place) == home).expect("its home is on the ring")]);
    }
    let moves_with =
        |laps: &isize| tiles.iter().map(|[place, home]| place.abs_diff(home + laps * length)).sum::<usize>();
    let laps = (-2..=1).min_by_key(moves_with).expect("there are four");
    tiles.iter_mut().for_each(|[_, home]| *home += laps * length);
    while tiles.iter().any(|[place, home]| place != home) {
        for [place, home] in &mut tiles {
            let next = *place + (*home - *place).signum();
            if mover.has_blank(cell_at(next)) {
                mover.blank = cell_at(next);
                mover.step(cell_at(*place));
                *place = next;
            }
        }
    }
}
