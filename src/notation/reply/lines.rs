//! Tells apart the lines of a reply: moves, pictures of boards, headings and prose. A code fence is one line if it
//! holds just an answer, or code.

use super::{
    boards::cells_on,
    form::{Form, Forms},
    labels::{Claim, Label, labels_in},
    latex,
    markup::split_marker,
    named::is_verb,
    sentence::{Lead, after_count, has_move, words_of},
};

/// What may follow the backticks of a fence that is not code.
const PLAIN_LANGUAGES: [&str; 10] =
    ["", "text", "txt", "plain", "plaintext", "output", "console", "markdown", "json", "yaml"];

/// How surely a reply says that some moves are its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Their label may mean something else, so they count only if there are no others.
    Doubtful,
    Unmarked,
    /// By a label or a fence.
    Marked,
}

pub(super) struct Line {
    pub kind: Kind,
    /// Without its markup.
    pub text: String,
    /// As in `3.` and `Step 3:`.
    pub number: Option<usize>,
    pub has_bullet: bool,
    /// Whether it is in a fence that has no prose.
    pub is_fenced: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    /// A board, a row of one or a border, with its number of cells.
    Picture(usize),
    Heading,
    Prose,
    /// Prose that starts as a move does, and so may be a step.
    Unclear,
    Moves {
        moves: String,
        form: Form,
    },
    /// A label with its moves.
    Labelled {
        moves: String,
        form: Form,
        standing: Standing,
    },
    /// A label whose moves are below it. It `insists` if the reply has no answer without them.
    Label {
        insists: bool,
    },
    /// A label whose moves cannot all be read.
    Spoilt,
}

impl Line {
    fn new(kind: Kind, text: &str) -> Line {
        Line { kind, text: text.into(), number: None, has_bullet: false, is_fenced: false }
    }
}

impl Forms<'_> {
    /// The text is plain.
    pub fn lines(&mut self, text: &str) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut rest = text;
        while let Some((before, inside, after)) = split_at_fence(rest) {
            self.add_lines(before.strip_suffix('\n').unwrap_or(before), &mut lines);
            self.add_fence(inside, &mut lines);
            rest = after.strip_prefix('\n').unwrap_or(after);
        }
        self.add_lines(rest, &mut lines);
        lines
    }

    fn add_fence(&mut self, inside: &str, lines: &mut Vec<Line>) {
        let (first, others) = inside.split_once('\n').unwrap_or((inside, ""));
        let first = first.trim();
        let is_name = first.chars().all(|c| c.is_ascii_alphanumeric() || "+#".contains(c));
        let names_language = is_name && !others.trim().is_empty() && self.of(first).is_none();
        let (language, content) = if names_language { (first, others) } else { ("", inside) };
        let is_code = !PLAIN_LANGUAGES.contains(&language.to_ascii_lowercase().as_str()) || content.contains(" = ");

        let start = lines.len();
        self.add_lines(content.trim_end(), lines);
        let has_pictures = lines[start..].iter().any(|line| matches!(line.kind, Kind::Picture(2..)));
        match self.of(content).filter(|&form| !has_pictures || form == Form::Boards) {
            Some(form) => {
                lines.truncate(start);
                lines.push(Line::new(Kind::Moves { moves: content.into(), form }, content));
            }
            None if is_code => {
                lines.truncate(start);
                lines.push(Line::new(Kind::Prose, ""));
            }
            None => {}
        }
        if !lines[start..].iter().any(|line| matches!(line.kind, Kind::Prose | Kind::Unclear)) {
            lines[start..].iter_mut().for_each(|line| line.is_fenced = true);
        }
    }

    fn add_lines(&mut self, text: &str, lines: &mut Vec<Line>) {
        let start = lines.len();
        lines.extend(text.split('\n').filter(|_| !text.is_empty()).map(|line| self.line(line)));
        self.find_pictures(&mut lines[start..]);
    }

    /// A line of cells may as well be the numbers of tiles to move, unless there is one about as long beside it.
    fn find_pictures(&mut self, lines: &mut [Line]) {
        let cells = |line: &Line| match line.kind {
            Kind::Labelled { .. } => Some(0),
            _ if line.number.is_some() => Some(0),
            Kind::Empty => None,
            _ => cells_on(&line.text, self.parsed)
                .or(Some(0))
                .filter(|&cells| cells > 0 || line.kind != Kind::Picture(0)),
        };
        let filled: Vec<_> = lines.iter().enumerate().filter_map(|(place, line)| Some((place, cells(line)?))).collect();
        for &[(upper, above), (lower, below)] in filled.windows(2).filter_map(|pair| pair.first_chunk()) {
            if above.min(below) >= 2 && above.abs_diff(below) <= 1 {
                lines[upper].kind = Kind::Picture(above);
                lines[lower].kind = Kind::Picture(below);
            }
        }
    }

    fn line(&mut self, line: &str) -> Line {
        let line = line.trim();
        if line.is_empty() {
            return Line::new(Kind::Empty, "");
        }
        if !line.contains(|c: char| c.is_alphanumeric() || "←↑→↓".contains(c)) {
            return Line::new(Kind::Picture(0), line);
        }
        let cells = cells_on(line, self.parsed).unwrap_or(0);
        if cells >= self.parsed.board.size().cells() && self.of(line).is_none() {
            return Line::new(Kind::Picture(cells), line);
        }
        if let Some((number, step)) = split_table_row(line) {
            let step = without_emphasis(step);
            return Line { number: Some(number), ..Line::new(self.unlabelled(&step, true, false), &step) };
        }
        // In a row of a board, what looks like markup is the blank.
        let plain = if cells >= 2 { line.into() } else { without_emphasis(line) };
        let (number, has_bullet, text) = split_marker(plain.trim_start_matches(['#', '>', ' ']));
        let is_item = number.is_some() || has_bullet;
        // Under `####`, a numbered step is a heading like any other.
        let kind = self.labelled(if is_item { text } else { &plain }).unwrap_or_else(|| {
            let is_heading = plain.starts_with('#') || plain.trim_end().ends_with(':') || line.starts_with("**");
            self.unlabelled(text, is_item, is_heading)
        });
        Line { number, has_bullet, ..Line::new(kind, if cells >= 2 && number.is_none() { line } else { text }) }
    }

    fn unlabelled(&mut self, text: &str, is_item: bool, is_heading: bool) -> Kind {
        let is_prefix = |prefix: &str| ["move", "action", "direction"].contains(&prefix.to_ascii_lowercase().as_str());
        let (has_prefix, text) = match text.split_once(':') {
            Some((prefix, rest)) if is_prefix(prefix.trim()) => (true, rest),
            _ => (false, text),
        };
        let text = without_mathematics(text.trim_end().trim_end_matches(':'));
        let starts_as_move = words_of(&text).next().is_some_and(|first| is_verb(&first) || has_move(&first, false));
        match self.lead(&text) {
            Lead::Moves(moves, form, has_words)
                if !has_words || (is_item || has_prefix) && !form.has_tile_numbers() =>
            {
                Kind::Moves { moves: moves.into(), form }
            }
            Lead::Moves(..) | Lead::Spoilt if starts_as_move || has_prefix => Kind::Unclear,
            _ if is_heading || text.trim().is_empty() => Kind::Heading,
            _ => Kind::Prose,
        }
    }

    fn labelled(&mut self, line: &str) -> Option<Kind> {
        labels_in(line).find_map(|label| self.after_label(&label))
    }

    /// `None` if it turns out to label no answer.
    fn after_label(&mut self, label: &Label) -> Option<Kind> {
        let after = without_mathematics(label.after.trim_start_matches([' ', '\t', ':']));
        let after = after_count(&after).unwrap_or(&after);
        let insists = label.claim == Claim::Answer && !label.is_sentence;
        if !after.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()) {
            let is_whole = matches!(label.claim, Claim::Answer | Claim::Moves);
            return is_whole.then_some(Kind::Label { insists });
        }
        let (moves, form, has_words) = match self.lead(after) {
            Lead::Moves(moves, form, has_words) => (moves, form, has_words),
            Lead::Spoilt if label.claim != Claim::Alternative => return Some(Kind::Spoilt),
            _ => return insists.then_some(Kind::Label { insists }),
        };
        let words: Vec<_> = words_of(moves).take(10).collect();
        let is_word = |word: &str| label.is_sentence && form == Form::Moves(1) && words == [word];
        // As in `the answer is up to you`, `no moves are left` and `this path is right`.
        let is_idiom = ["up", "down", "left", "right"].into_iter().any(is_word) && has_words
            || is_word("right") && label.is_about_the_answer;
        let standing = match label.claim {
            _ if is_idiom || matches!(form, Form::Number(_)) && has_words && label.is_sentence => return None,
            Claim::Partial => return Some(Kind::Spoilt),
            Claim::Alternative => Standing::Doubtful,
            Claim::Moves if matches!(form, Form::Number(_)) || is_word("left") || lists_the_directions(&words) => {
                Standing::Doubtful
            }
            Claim::Moves | Claim::Answer => Standing::Marked,
        };
        Some(Kind::Labelled { moves: moves.into(), form, standing })
    }
}

/// As in `the moves are up, down, left and right`.
fn lists_the_directions(words: &[String]) -> bool {
    // A letter may be explained by its word.
    let explains = |pair: &[String]| pair[0].len() == 1 && pair[1].len() > 1 && pair[1].starts_with(&pair[0]);
    let words: Vec<_> = words.iter().filter(|word| *word != "and").cloned().collect();
    let step = if words.len() == 8 && words.chunks(2).all(explains) { 2 } else { 1 };
    let initials: String = words.iter().step_by(step).filter_map(|word| word.chars().next()).collect();
    ["udlr", "lrud", "udrl", "rlud", "lrdu", "rldu", "dulr", "durl"].contains(&initials.as_str())
}

/// The first two cells of a row such as `| 3 | left | … |`.
fn split_table_row(line: &str) -> Option<(usize, &str)> {
    let mut cells = line.strip_prefix('|')?.split('|').map(str::trim);
    let number = cells.next()?.parse().ok()?;
    cells.next().filter(|step| has_move(step, false)).map(|step| (number, step))
}

/// What is before the first fence that is closed, inside it, and after it.
fn split_at_fence(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("```")?;
    let (inside, after) = rest.trim_start_matches('`').split_once("```")?;
    Some((before, inside, after.trim_start_matches('`')))
}

/// Emphasis may open in a label and close after its moves, so it goes from the whole line. A bullet stays.
fn without_emphasis(line: &str) -> String {
    let (bullet, rest) = line.split_at(if line.starts_with("* ") { 2 } else { 0 });
    let words = rest.split(' ').map(|word| word.replace('*', "").trim_matches('_').to_string());
    bullet.to_string() + &words.collect::<Vec<_>>().join(" ")
}

fn without_mathematics(text: &str) -> String {
    let is_latex = ["$", "\\(", "\\["].iter().any(|opening| text.trim_start().starts_with(opening));
    if is_latex { String::from_utf8_lossy(&latex::to_plain(text.as_bytes())).into() } else { text.into() }
}
