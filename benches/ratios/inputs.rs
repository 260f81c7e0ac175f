//! The benchmark's inputs, from fixed seeds. They are written as they are made, so that this process stays small: a
//! child's peak memory is never reported as less than its parent's.

use std::{
    fs::File,
    io::{BufWriter, Write},
};

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

pub fn write(name: &str, lines: impl Iterator<Item = String>) {
    let mut file = BufWriter::new(File::create(name).unwrap());
    lines.for_each(|line| writeln!(file, "{line}").unwrap());
    file.flush().unwrap();
}

/// Random boards, half of them unsolvable, with `between_rows` between their rows.
pub fn boards(width: usize, height: usize, between_rows: &str) -> impl Iterator<Item = String> {
    let mut random = Random(1);
    let mut cells = (0..width * height).map(|tile| tile.to_string()).collect::<Vec<_>>();
    std::iter::repeat_with(move || {
        random.shuffle(&mut cells);
        cells.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join(between_rows)
    })
}

/// Shift cases of one kind, made from solved pictures.
pub fn shift_cases(kind: &str, pictures: &str) -> impl Iterator<Item = String> {
    let mut random = Random(2);
    pictures.lines().cycle().map(move |picture| {
        let mut tiles: Vec<Vec<u8>> = picture.split([' ', '/']).map(Into::into).collect();
        let (moves, repainted, fixed) = match kind {
            "random" => (0, 200, 0),
            "solvable" => (random.below(8), 0, 0),
            "deep" => (60, 0, 0),
            "near" => (60, 2, 0),
            _ => (60, random.below(2), 1 + random.below(2)),
        };
        (0..fixed).for_each(|_| tiles[random.below(9)][4] = b'1');
        (0..repainted).for_each(|_| tiles[random.below(9)][random.below(4)] = b"RGBO"[random.below(4)]);
        for _ in 0..moves {
            let line = random.below(3);
            let is_row = random.below(2) == 0;
            let mut cells = [0, 1, 2].map(|i| if is_row { 3 * line + i } else { 3 * i + line });
            random.shuffle(&mut cells);
            if cells.iter().all(|&cell| tiles[cell][4] == b'0') {
                tiles.swap(cells[0], cells[1]);
                tiles.swap(cells[1], cells[2]);
            }
        }
        String::from_utf8(tiles.join(&b' ')).unwrap()
    })
}

/// A model's reply to a board with this solution: right, with a detour or a slip, or cut short.
pub fn reply(solution: &str, random: &mut Random) -> String {
    let (start, rest) = solution.split_at(random.below(solution.len().max(1)));
    match random.below(4) {
        _ if solution.is_empty() => "unsolvable".into(),
        0 => format!("{start}ud{rest}"),
        1 => start.into(),
        _ => solution.into(),
    }
}

/// Square boards on which the blank has wandered from the last cell, never straight back.
pub fn walks(side: usize, moves: usize) -> impl Iterator<Item = String> {
    let mut random = Random(4);
    let cells = side * side;
    std::iter::repeat_with(move || {
        let mut board = Vec::from_iter((1..cells).chain([0]));
        let mut blank = cells - 1;
        let mut before = cells;
        for _ in 0..moves {
            let steps = |cell: usize| (cell / side).abs_diff(blank / side) + (cell % side).abs_diff(blank % side);
            let choices = Vec::from_iter((0..cells).filter(|&cell| steps(cell) == 1 && cell != before));
            before = blank;
            blank = choices[random.below(choices.len())];
            board.swap(before, blank);
        }
        board.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
    })
}

/// Random moves from the goal with the blank last, as words. None undoes the last, or would count as a part of it.
pub fn scrambles(width: usize, height: usize, shifts: bool, multi: bool, moves: usize) -> impl Iterator<Item = String> {
    let mut random = Random(4);
    std::iter::repeat_with(move || {
        // The blank's room to go up, down, left and right.
        let mut room = [height - 1, 0, width - 1, 0];
        let mut words = Vec::new();
        let mut last = (usize::MAX, 0);
        while words.len() < moves {
            let (way, line) = match random.below(width + height) {
                _ if !shifts => (random.below(4), 0),
                column if column < width => (random.below(2), 1 + column),
                row => (2 + random.below(2), 1 + row - width),
            };
            let most = if shifts { [height, width][way / 2] / 2 } else { room[way] };
            if most == 0 || last == (way ^ 1, line) || multi && last == (way, line) {
                continue;
            }
            last = (way, line);
            let times = if multi { 1 + random.below(most) } else { 1 };
            let letter = ["U", "D", "L", "R"][way];
            if shifts {
                words.push(format!("{letter}{line}x{times}"));
            } else {
                room[way] -= times;
                room[way ^ 1] += times;
                words.push(letter.repeat(times));
            }
        }
        words.join(" ")
    })
}

/// The moves that undo such a scramble.
pub fn undoing(scramble: &str) -> String {
    let opposite = |letter| "UDLR".find(letter).map_or(letter, |way| char::from(b"DURL"[way]));
    scramble.rsplit(' ').map(|word| word.chars().map(opposite).collect()).collect::<Vec<String>>().join(" ")
}
