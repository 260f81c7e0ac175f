//! `tilebase completions`

use std::io;

use clap::ValueEnum;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{exit::Exit, terminal::print};
use crate::error::{Error, Result};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase completions man | man -l -
  tilebase completions bash > ~/.local/share/bash-completion/completions/tilebase")]
pub(super) struct Arguments {
    /// A shell, or `man` for the man page
    #[arg(value_parser = ["bash", "elvish", "fish", "powershell", "zsh", "man"])]
    shell: String,
}

impl Arguments {
    pub fn run(self, mut command: clap::Command) -> Result<Exit> {
        let mut text = Vec::new();
        match Shell::from_str(&self.shell, false) {
            Ok(shell) => clap_complete::generate(shell, &mut command, "tilebase", &mut text),
            Err(_) => write_manual(command, &mut text).map_err(Error::file("write", "the man page"))?,
        }
        print(text).map(|()| Exit::Done)
    }
}

/// One page, with a section for each command.
fn write_manual(command: clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone());
    [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_options_section]
        .iter()
        .try_for_each(|render| render(&man, page))?;
    let mut section = |title: &str, text: String| {
        let lines = text
            .lines()
            .map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq")));
        page.extend(format!(".SH \"{}\"\n.nf\n{}.fi\n", title.to_uppercase(), lines.collect::<String>()).bytes());
    };
    for each in command.get_subcommands() {
        let name = format!("tilebase {}", each.get_name());
        section(&name, each.clone().bin_name(&name).term_width(72).render_long_help().to_string());
    }
    section("Examples and exit codes", command.get_after_help().map(ToString::to_string).unwrap_or_default());
    Ok(())
}
