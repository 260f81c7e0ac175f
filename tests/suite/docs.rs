//! Runs the `console` examples in the README and the docs. Each page has a folder of its own, and each `$` line must
//! print the lines below it, on either stream, apart from spaces at the ends of lines.

use std::{fs, path::Path};

use crate::sandbox::Sandbox;

#[test]
fn every_example_prints_what_its_page_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            for example in block.split("\n$ ").skip(1) {
                let end =
                    example.find("\nEOF").map_or_else(|| example.find('\n').unwrap_or(example.len()), |at| at + 4);
                let (command, shown) = example.split_at(end);
                let tidy =
                    |text: &str| text.trim_matches('\n').lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
                assert_eq!(
                    tidy(&sandbox.shell(&format!("exec 2>&1\n{command}")).out),
                    tidy(shown),
                    "{}: {command}",
                    page.display()
                );
                commands += 1;
            }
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
