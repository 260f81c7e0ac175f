//! Tells apart the lines of a reply: moves, pictures of boards, and prose. A mark that holds an answer is one line.

use std::borrow::Cow;

use super::{
    candidate::{Candidate, Rank},
    form::{Form, Forms},
    labels::STEP_WORDS,
    latex,
    marks::{MarkKind, marks},
    prose::Lead,
};
use crate::{
    Direction,
    notation::answer::{
        markup::{Marker, split_marker},
        vocabulary::{directions_in, has_any, has_move, is_direction, is_number, starts_as_a_move, words, words_of},
    },
};

/// What may follow the backticks of a fence that is not code.
#[rustfmt::skip]
const PLAIN_LANGUAGES: [&str; 12] =
    ["", "text", "txt", "plain", "plaintext", "output", "console", "markdown", "json", "yaml", "xml", "latex"];
const ANSWER_TAGS: [&str; 4] = ["answer", "final_answer", "action", "move"];

pub(super) struct Line {
    pub role: Role,
    /// The line without its markup.
    pub text: String,
    pub marker: Marker,
}

pub(super) enum Role {
    /// The line has no words.
    Empty,
    /// A board or a row of one, with its number of cells.
    Picture(usize),
    Prose {
        is_heading: bool,
    },
    /// Moves and nothing else, which may be a step of a longer answer.
    Moves {
        moves: Candidate,
        wrapping: Wrapping,
    },
    /// The candidates of a mark that can be no step.
    Marked(Vec<Candidate>),
}

/// What is around a line's moves. The unnumbered steps of one answer are all wrapped alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrapping {
    Bare,
    Label(&'static str),
    Mark(MarkKind),
}

impl Line {
    fn new(role: Role, text: &str) -> Line {
        Line { role, text: text.into(), marker: Marker::default() }
    }

    pub fn has_words(&self) -> bool {
        !matches!(self.role, Role::Empty | Role::Picture(_))
    }
}

impl Forms<'_> {
    /// Tells apart the lines of a reply in plain text.
    pub fn lines(&mut self, text: &str) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut start = 0;
        for mark in marks(text) {
            let before = &text[start..mark.span.start];
            self.add_lines(before.strip_suffix('\n').unwrap_or(before), &mut lines);
            self.add_mark(mark.kind, &text[mark.content], &mut lines);
            start = mark.span.end + usize::from(text[mark.span.end..].starts_with('\n'));
        }
        self.add_lines(&text[start..], &mut lines);
        erase_pointers(&mut lines);
        lines
    }

    fn add_mark(&mut self, kind: MarkKind, content: &str, lines: &mut Vec<Line>) {
        let (answer, rank, name) = match kind {
            MarkKind::Fence => return self.add_fence(content, lines),
            // The prompt's example of its tags may be repeated.
            _ if words(content).next().is_none() && content.trim() != "[]" => return,
            MarkKind::Box => {
                (self.read(&String::from_utf8_lossy(&latex::to_plain(content.as_bytes()))), Rank::Final, "")
            }
            MarkKind::Object(key) => (self.read(content), Rank::Labelled, key),
            MarkKind::Tags(name) if ANSWER_TAGS.contains(&name) => (self.final_answer(content), Rank::Final, name),
            MarkKind::Tags(name) => (self.final_answer(content), Rank::SetApart, name),
        };
        let moves = Candidate { answer, rank };
        let role = match STEP_WORDS.contains(&name) {
            true => Role::Moves { moves, wrapping: Wrapping::Mark(kind) },
            false => Role::Marked(vec![moves]),
        };
        lines.push(Line::new(role, ""));
    }

    fn add_fence(&mut self, inside: &str, lines: &mut Vec<Line>) {
        let (first, others) = inside.split_once('\n').unwrap_or((inside, ""));
        let first = first.trim();
        let is_name = first.chars().all(|c| c.is_ascii_alphanumeric() || "+#".contains(c));
        let names_language = is_name && !others.trim().is_empty() && self.read(first).is_none();
        let (language, content) = if names_language { (first, others) } else { ("", inside) };
        let is_code = !PLAIN_LANGUAGES.contains(&language.to_ascii_lowercase().as_str()) || content.contains(" = ");

        let content_lines = self.lines(content.trim_end());
        let has_marks = content_lines.iter().any(|line| matches!(line.role, Role::Marked(_)));
        let has_pictures = content_lines.iter().any(|line| matches!(line.role, Role::Picture(_)));
        match self.read(content).filter(|answer| !has_marks && (!has_pictures || answer.form == Form::Boards)) {
            Some(answer) => {
                let moves = Candidate { answer: Some(answer), rank: Rank::SetApart };
                lines.push(Line::new(Role::Moves { moves, wrapping: Wrapping::Mark(MarkKind::Fence) }, ""));
            }
            None if is_code => {
                // In code, `dr` is a variable. Only strings and lists can be moves.
                let literal = |line: &str| line.find(['"', '\'', '[']).map(|start| self.mentions(&line[start..]));
                lines.push(Line::new(Role::Marked(content.lines().filter_map(literal).flatten().collect()), ""));
            }
            None => lines.extend(content_lines),
        }
    }

    fn add_lines(&mut self, text: &str, lines: &mut Vec<Line>) {
        let start = lines.len();
        let mut is_in_table_of_steps = false;
        for line in unwrapped_lines(text) {
            let line = without_mathematics(line);
            let cells: Vec<_> =
                line.strip_prefix('|').map_or(Vec::new(), |row| row.split('|').map(without_emphasis).collect());
            let is_header = cells.first().is_some_and(|first| has_any(first, &["step", "move"]) || first.trim() == "#");
            is_in_table_of_steps = !cells.is_empty() && (is_in_table_of_steps || is_header);
            let row = self.table_row(&cells, is_in_table_of_steps);
            lines.push(row.unwrap_or_else(|| self.line(&line)));
        }
        if lines.len() > start + 1 {
            self.find_pictures(&mut lines[start..]);
        }
    }

    /// Reads a row such as `| 3 | left | … |`. In a table of steps, it needs no number.
    fn table_row(&mut self, cells: &[Cow<str>], is_in_table_of_steps: bool) -> Option<Line> {
        let number = cells.first()?.trim().parse().ok();
        let [step, others @ ..] = &cells[usize::from(number.is_some())..] else { return None };
        if number.is_none() && !(is_in_table_of_steps && has_move(step, false)) {
            return None;
        }
        let has_other_move = others.iter().any(|cell| has_move(cell, false));
        let role = match self.step(step, true) {
            Some(role) if has_move(step, false) || is_in_table_of_steps && !has_other_move => role,
            // Beside a tile, a direction may be the tile's or the blank's.
            _ if has_other_move => Role::Moves { moves: Candidate::spoilt(Rank::SetApart), wrapping: Wrapping::Bare },
            _ => return None,
        };
        Some(Line {
            role,
            text: cells.join("|"),
            marker: Marker { number, has_bullet: number.is_none(), ..Marker::default() },
        })
    }

    /// Marks the lines that are a board's rows as pictures. A line of cells may as well be the numbers of tiles to
    /// move, unless it is one of a board's rows.
    fn find_pictures(&mut self, lines: &mut [Line]) {
        let size = self.parsed.board.size();
        let cells = |line: &Line| self.cells_on(&line.text).filter(|_| line.marker.number.is_none());
        let filled = lines.iter().enumerate().filter(|(_, line)| !matches!(line.role, Role::Empty));
        let filled: Vec<_> = filled.map(|(place, line)| (place, cells(line).unwrap_or(0))).collect();
        // A blank that is drawn as a space leaves its row one short.
        let is_whole_row = |cells: usize| cells >= 2 && (size.width() - 1..=size.width()).contains(&cells);
        let mut has_drawn = false;
        let mut rows_drawn = 0;
        for (at, &(place, cells)) in filled.iter().enumerate() {
            let below = filled.get(at + 1).map_or(0, |&(_, cells)| cells);
            let is_cut_off_below = has_drawn && at + 2 == filled.len() && (1..size.width()).contains(&below);
            let starts_a_board = is_whole_row(cells) && (is_whole_row(below) || is_cut_off_below);
            let goes_on_with_one = rows_drawn > 0 && (1..=size.width()).contains(&cells);
            if starts_a_board || goes_on_with_one {
                lines[place].role = Role::Picture(cells);
                has_drawn = true;
                rows_drawn = (rows_drawn + 1) % size.height();
            } else {
                rows_drawn = 0;
            }
        }
    }

    fn line(&mut self, line: &str) -> Line {
        // An emoji may say as much as a word.
        if line.is_ascii() && words(line).next().is_none() && line != "[]" {
            return Line::new(Role::Empty, line);
        }
        let drawn = line.split_once(':').filter(|(name, _)| names_a_board(name)).map_or(line, |(_, board)| board);
        let cells = self.cells_on(drawn).unwrap_or(0);
        if cells >= self.parsed.board.size().cells() && self.read(drawn).is_none() {
            return Line::new(Role::Picture(cells), drawn);
        }
        if is_legend(line) {
            return Line::new(Role::Prose { is_heading: false }, "");
        }
        // In a row of a board, what looks like markup is the blank.
        let plain = if cells >= 2 { line.into() } else { without_emphasis(line) };
        let (marker, text) = split_marker(plain.trim_start_matches(['#', '>', ' ']));
        let is_item = marker.number.is_some() || marker.has_bullet;
        let is_heading = plain.starts_with('#') || plain.trim_end().ends_with(':') || line.starts_with("**");
        let mut role = self.step(text, is_item);
        // `####` labels an answer, but a numbered step under it is a heading like any other.
        if let Some(Role::Moves { moves, wrapping }) = &mut role
            && !is_item
            && plain.starts_with("#### ")
        {
            moves.rank = Rank::Labelled;
            *wrapping = Wrapping::Label("####");
        }
        let text = if cells >= 2 && marker.number.is_none() { line } else { text };
        Line { role: role.unwrap_or(Role::Prose { is_heading }), text: text.into(), marker }
    }

    /// The role of a line of moves, or `None` for any other line. Words may follow the moves of a list's item, or of a
    /// step with a label.
    fn step(&mut self, text: &str, is_item: bool) -> Option<Role> {
        let step_label = |label: &str| {
            let mut known = STEP_WORDS
                .into_iter()
                .chain(["next move", "next action", "direction"])
                .chain(is_item.then_some("moves"));
            known.find(|known| label.trim().eq_ignore_ascii_case(known))
        };
        let (wrapping, rank, text) = match text.split_once(':').map(|(label, rest)| (step_label(label), rest)) {
            Some((Some(label), rest)) => (Wrapping::Label(label), Rank::Labelled, rest),
            _ => (Wrapping::Bare, Rank::SetApart, text),
        };
        let is_announced = is_item || wrapping != Wrapping::Bare;
        let text = without_gloss(text.trim_end().trim_end_matches(':'));
        let starts_as_a_step = words_of(text).next().is_some_and(|first| starts_as_a_move(&first));
        let answer = match self.lead(text) {
            Lead::Moves { answer, has_words: false } => Some(answer),
            Lead::Moves { answer, .. } if is_announced && !answer.form.has_tile_numbers() => Some(answer),
            Lead::Spoilt if is_announced && starts_as_a_step => None,
            _ => return None,
        };
        Some(Role::Moves { moves: Candidate { answer, rank }, wrapping })
    }
}

/// Erases arrows that are no moves. In a reply that draws boards and has no other arrow on a line of moves, `↓` only
/// points from one board to the next.
fn erase_pointers(lines: &mut [Line]) {
    let has_pictures = lines.iter().any(|line| matches!(line.role, Role::Picture(_)));
    let has_other_arrows = || lines.iter().any(|line| line.text.starts_with(['↑', '←', '→']));
    if has_pictures && !has_other_arrows() {
        for line in lines.iter_mut().filter(|line| line.text == "↓" && line.marker == Marker::default()) {
            *line = Line::new(Role::Empty, "");
        }
    }
}

/// A text's lines, trimmed. One that breaks off after a move and a comma or an arrow is joined to the next.
fn unwrapped_lines(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let (mut start, mut end) = (0, 0);
    let mut pieces = text.split_inclusive('\n').peekable();
    while let Some(piece) = pieces.next() {
        end += piece.len();
        let unfinished = piece.trim_end().strip_suffix([',', ';', '>']).map(|line| line.trim_end_matches([' ', '-']));
        let last_word = unfinished.and_then(|line| words_of(line).last().filter(|_| !line.ends_with(']')));
        let breaks_off = last_word.is_some_and(|word| is_direction(&word) || is_number(&word));
        let goes_on = |next: &&str| split_marker(next.trim()).0 == Marker::default();
        if !(breaks_off && pieces.peek().is_some_and(goes_on)) {
            lines.push(text[start..end].trim());
            start = end;
        }
    }
    lines
}

fn names_a_board(name: &str) -> bool {
    ["board", "state", "observation"].iter().any(|known| name.trim_matches(['*', '-', ' ']).eq_ignore_ascii_case(known))
}

/// Whether a line only says what the four letters mean, as in `U = up, D = down, L = left, R = right`.
fn is_legend(line: &str) -> bool {
    if !line.contains(['U', '=']) {
        return false;
    }
    let directions = directions_in(line);
    let explains = |direction| directions.chunks(2).any(|pair| pair == [direction; 2]);
    let has_all_pairs = directions.len() == 8 && Direction::ALL.into_iter().all(explains);
    has_all_pairs && has_any(line, &["u"]) && has_any(line, &["up"])
}

/// The text without words that only explain its letter, as in `U: move the blank up`.
fn without_gloss(text: &str) -> &str {
    let Some((letter, gloss)) = text.split_once([':', '=']) else { return text };
    let is_explained =
        letter.trim().len() == 1 && has_move(letter, false) && directions_in(letter) == directions_in(gloss);
    if is_explained { letter } else { text }
}

/// The line with its LaTeX as plain text. A brace parts words, so that a command that is not known stays apart from its
/// argument.
fn without_mathematics(line: &str) -> Cow<'_, str> {
    if !line.contains('$') && !line.contains('\\') {
        return line.into();
    }
    String::from_utf8_lossy(&latex::to_plain(line.replace('{', " {").as_bytes())).trim().to_string().into()
}

/// The line without Markdown's emphasis. Emphasis may open in a label and close after its moves, so it goes from the
/// whole line. A bullet stays.
fn without_emphasis(line: &str) -> Cow<'_, str> {
    if !line.contains('*') && !line.contains('_') {
        return line.into();
    }
    let (bullet, rest) = line.split_at(if line.starts_with("* ") { 2 } else { 0 });
    let rest = rest.replace('*', "").replace("__", "");
    let words: Vec<_> = rest.split(' ').map(|word| word.trim_matches('_')).collect();
    (bullet.to_string() + &words.join(" ")).into()
}
