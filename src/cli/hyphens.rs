//! Lets a board or an answer start with a hyphen, as `-1 1 2 …` and `- up` do, without taking every typo for one.

use std::ffi::OsString;

/// The commands whose arguments are boards and answers.
const COMMANDS: [&str; 2] = ["solve", "check"];

fn looks_like_flag(word: &[u8]) -> bool {
    let name = word.strip_prefix(b"--").unwrap_or(&word[1..]).split(|&byte| byte == b'=').next().unwrap_or_default();
    word == b"--"
        || name.first().is_none_or(u8::is_ascii_alphabetic)
            && name.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'-')
}

/// Puts a space before each argument that starts with a hyphen, but is no flag and no flag's value.
pub(super) fn shield(program: &mut clap::Command, mut words: Vec<OsString>) -> Vec<OsString> {
    if words.iter().map(|word| word.as_encoded_bytes()).all(|word| !word.starts_with(b"-") || looks_like_flag(word)) {
        return words;
    }
    // The commands' flags are not described until now.
    program.build();
    let mut command = &*program;
    let mut is_value = false;
    for word in words.iter_mut().skip(1) {
        let bytes = word.as_encoded_bytes();
        let was_value = std::mem::take(&mut is_value);
        if was_value {
            continue;
        }
        if !bytes.starts_with(b"-") {
            command = command.find_subcommand(&word).unwrap_or(command);
        } else if looks_like_flag(bytes) {
            let is_named = |flag: &&clap::Arg| flag.get_long().map(str::as_bytes) == bytes.strip_prefix(b"--");
            let flag = command
                .get_arguments()
                .chain(program.get_arguments())
                .filter(|flag| flag.get_long().is_some())
                .find(is_named);
            is_value = flag.is_some_and(|flag| flag.get_action().takes_values());
        } else if COMMANDS.contains(&command.get_name()) {
            *word = [" ".as_ref(), word.as_os_str()].into_iter().collect();
        }
    }
    words
}
