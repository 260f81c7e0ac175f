//! The ways in which text can fail to be a board. Words in them are already quoted for a message.

use crate::puzzle::{
    invalid::Flaw,
    size::{MOST_CELLS, Size},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum TextFlaw {
    #[error("there is no board here")]
    Nothing,
    #[error("the record is longer than the limit of 1 MiB")]
    TooLong,
    #[error("brackets are nested deeper than the limit of {limit}")]
    TooDeep { limit: usize },
    #[error("there are more cells than the limit of {MOST_CELLS}")]
    TooManyCells,
    #[error("this is binary data, not a board")]
    Binary,

    #[error("{label} before the colon is not a size within the limits, such as 3x3")]
    NoSuchSize { label: String },
    #[error("row {row} has {found} cells, but row 1 has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("its rows make it {shown}, but it says it is {stated}")]
    NotAsStated { shown: Size, stated: Size },
    #[error("{source_of_size} {size}")]
    NotAsGiven { source_of_size: &'static str, size: Size, given: Size },
    #[error("a {size} board has {} cells, but there are {found}", size.cells())]
    CountForSize { size: Size, found: usize },
    #[error("there {} here, but 3x3 has 9 and 4x4 has 16; other sizes need / between the rows", are_cells(*found))]
    Count { found: usize },
    #[error("{} cells with no rows could be {}, or a board with cells missing; put / between the rows", sizes[0].cells(), one_of(sizes))]
    SeveralSizes { sizes: Vec<Size> },
    #[error("there are 8 digits and no blank")]
    LostZero,

    #[error("a cell is negative or far too large")]
    OutOfRange,
    #[error("{word} is a number that a spreadsheet has rounded; save the column as text")]
    Rounded { word: String },
    #[error("{word} is no board")]
    NoBoard { word: String },
    #[error("{word} is neither a tile nor the blank")]
    NoTile { word: String },
    #[error("{word} is neither a tile nor a known blank")]
    UnknownBlank { word: String },
    #[error("{word} is no tile of the sliding puzzle")]
    OtherPuzzle { word: String },
    #[error("these are moves, not a board")]
    Moves,

    #[error("a scramble does not show the board's size")]
    ScrambleWithoutSize,
    #[error("{text} cannot be read as moves")]
    NoScramble { text: String, legal_in: Option<&'static str> },
    #[error("move {step} of the scramble cannot be made{cause}")]
    IllegalScramble { step: u32, cause: String, legal_in: Option<&'static str> },
    #[error("scrambles must be text")]
    ScrambleInArray,

    #[error("{word} has something that is neither the blank nor a letter of the goal")]
    StrangeLetter { word: String },
    #[error("the tiles are not A, B, C, … or 1 to 9 and then A, B, …: {missing} is missing")]
    NotAlphabet { missing: String },
    #[error("these letters have no blank, such as _")]
    LettersWithoutBlank,
    #[error("the goal has letters, so the boards must be text")]
    NotLetters,
    #[error("with this goal, tiles are numbered from 1 unless the blank is a number among them")]
    ZeroTile,
    #[error("0 can only be the blank among walls or several blanks, and where the goal keeps the tiles' own numbers")]
    ZeroAmongOwnNumbers,
    #[error("tile {tile} is over the limit of 999")]
    TileTooLarge { tile: u32 },
    #[error("tile {tile} names no cell of a {size} board")]
    NoHome { tile: u32, size: Size },
    #[error("tile {tile} appears twice")]
    Twice { tile: u64 },
    #[error("there are {found} blanks, but only {most} {} allowed", if *most == 1 { "is" } else { "are" })]
    TooManyBlanks { found: usize, most: usize },
    #[error("some tiles look alike, so moves cannot be written as the tiles' numbers")]
    TwinsForNumbers,
    #[error("only shift boards of up to nine rows and columns have moves that can be written as lines")]
    NotForLines,
    #[error("only shift boards have moves that can be written as Loopover's")]
    NotForLoopover,

    #[error("{word} is no tile: write four colours, then 1 if it is fixed or else 0, as in RGBO0")]
    NoShiftTile { word: String },
    #[error("{letter} in {word} is no colour: use R, G, B or O")]
    NoColour { letter: String, word: String },
    #[error("{word} is no symbol: for each tile, use a number under 1000, or up to 8 characters of ASCII")]
    NoSymbol { word: String },
    #[error("a shift board of colours has 9 tiles, not {found}")]
    ShiftCount { found: usize },
    #[error("a shift board of colours is 3x3, not {found}")]
    ShiftSize { found: Size },
}

fn are_cells(count: usize) -> String {
    if count == 1 { "is 1 cell".into() } else { format!("are {count} cells") }
}

fn one_of(sizes: &[Size]) -> String {
    sizes.iter().map(Size::to_string).collect::<Vec<_>>().join(" or ")
}

impl Flaw for TextFlaw {
    fn advice(&self, spell: crate::puzzle::invalid::OptionSpelling) -> Option<String> {
        let size = |size: Size| spell("size", Some(&size.to_string()));
        Some(match self {
            TextFlaw::NotAsGiven { given, .. } => format!(", but {} is {given}", spell("size", None)),
            TextFlaw::Binary => "; for UTF-16 with no byte-order mark, the command has --encoding".into(),
            TextFlaw::Count { .. } => format!(", or {}", spell("size", None)),
            TextFlaw::SeveralSizes { sizes } => format!(", or give {}", size(sizes[0])),
            TextFlaw::LostZero => {
                format!("; if a spreadsheet dropped a leading 0, give {}", size(Size::THREE_BY_THREE))
            }
            TextFlaw::UnknownBlank { .. } => format!("; name the blank with {}", spell("blank", None)),
            TextFlaw::TooManyBlanks { found, .. } => {
                format!("; if they are meant, give {}", spell("blanks", Some(&found.to_string())))
            }
            TextFlaw::TwinsForNumbers | TextFlaw::NotForLines | TextFlaw::NotForLoopover => {
                format!("; give another {}", spell("notation", None))
            }
            TextFlaw::Moves => {
                format!("; for the board that they shuffle the goal into, give {}", spell("scramble", None))
            }
            TextFlaw::LettersWithoutBlank => {
                format!("; if whole rows and columns move, as in Loopover, give {}", spell("puzzle", Some("shift")))
            }
            TextFlaw::NotAlphabet { .. } => format!("; for other letters, give {}", spell("goal", None)),
            TextFlaw::NoScramble { legal_in, .. } | TextFlaw::IllegalScramble { legal_in, .. } => {
                format!("; it is legal with {}", spell("notation", Some((*legal_in)?)))
            }
            TextFlaw::ScrambleWithoutSize => format!("; give {}", spell("size", None)),
            TextFlaw::OtherPuzzle { .. } => format!("; leave out {}", spell("puzzle", Some("slide"))),
            _ => return None,
        })
    }
}
