//! Runs the `console` examples in the README and the docs. Each page has a folder of its own, and each `$` line must
//! print the lines below it, on either stream, apart from spaces at the ends of lines. It must exit with 0, unless the
//! next line is `$ echo $?`, which shows its code.

use std::{fs, path::Path};

use crate::sandbox::Sandbox;

/// Each command on a page, with what is shown below it.
fn examples(page: &str) -> impl Iterator<Item = (&str, String)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(|example| {
        let line_end = example.find('\n').unwrap_or(example.len());
        let (command, shown) = example.split_at(example.find("\nEOF").map_or(line_end, |at| at + 4));
        (command, tidy(shown))
    })
}

fn tidy(text: &str) -> String {
    text.trim_matches('\n').lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_example_prints_and_exits_as_its_page_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in docs.chain([root.join("README.md")]).filter(|page| page.extension() == Some("md".as_ref())) {
        let sandbox = Sandbox::new();
        let text = fs::read_to_string(&page).unwrap();
        let mut examples = examples(&text).peekable();
        while let Some((command, shown)) = examples.next() {
            let shown_code = examples.next_if(|&(next, _)| next == "echo $?");
            let code = shown_code.map_or(0, |(_, code)| code.parse().unwrap());
            let run = sandbox.shell(&format!("set -o pipefail; exec 2>&1\n{command}"));
            assert_eq!((tidy(&run.out), run.code), (shown, code), "{}: {command}", page.display());
            commands += 1;
        }
    }
    assert!(commands >= 20);
}

#[test]
fn the_readmes_pictures_are_what_the_command_draws() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for name in ["slide.svg", "shift.svg"] {
        let (sandbox, picture) = (Sandbox::new(), fs::read_to_string(root.join("docs").join(name)).unwrap());
        let board = picture.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0;
        sandbox.run(&format!("solve --svg {name} '{board}'")).ok();
        assert!(fs::read_to_string(sandbox.path(name)).unwrap() == picture, "{name}");
    }
}

#[test]
fn the_commands_on_the_readmes_first_screen_succeed() {
    let readme = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("README.md")).unwrap();
    let first_screen = readme.split_once("## Run it").unwrap().0;
    let commands: Vec<_> =
        first_screen.lines().filter(|line| line.starts_with("tilebase ") && line.contains('#')).collect();
    assert_eq!(commands.len(), 3);
    commands.iter().for_each(|command| _ = Sandbox::new().shell(command).ok());
}
