//! Datasets as people keep them: compressed, nested or in one list; and their totals.

use std::fs;

use serde_json::{Value, json};

use crate::{plain, sandbox::Sandbox};

#[test]
fn compressed_files_are_read_by_their_content_and_written_by_their_name() {
    let sandbox = Sandbox::new();
    let input = sandbox.run("sample -n 30000 --seed 1").ok();
    let expected = sandbox.feed("batch --to csv --fields board,distance", &input).ok();
    for (ending, magic) in [("gz", &b"\x1f\x8b"[..]), ("zst", b"\x28\xb5\x2f\xfd")] {
        sandbox.feed(&format!("batch --to csv --fields board -o a.csv.{ending}"), &input).ok();
        let packed = fs::read(sandbox.path(&format!("a.csv.{ending}"))).unwrap();
        assert!(packed.starts_with(magic) && packed.len() < input.len() / 2);
        // Only the name shows that one column is CSV.
        assert!(sandbox.run(&format!("batch --fields distance a.csv.{ending}")).ok() == expected);
        assert!(sandbox.feed("batch --fields distance --from csv", &packed).ok() == expected);

        let mut spoilt = packed.clone();
        spoilt[packed.len() / 2] ^= 1;
        for bad in [&packed[..packed.len() - 1], &packed[..packed.len() / 2], &packed[..5], &spoilt] {
            sandbox.write("bad.csv", bad).run("batch bad.csv -o out.csv").says("bad.csv").says("damaged").exits(3);
            assert!(!sandbox.path("out.csv").exists());
        }
    }
    let both =
        "(echo 123456708 | gzip; echo 123456078 | gzip) | tilebase batch --fields distance -o d.gz && gzip -dc d.gz";
    assert_eq!(sandbox.shell(both).ok(), "1\n2\n");
}

#[test]
fn a_json_list_streams_in_any_layout_and_comes_back_as_a_list() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("sample -n 30000 --seed 1").ok();
    let distances = sandbox.feed("batch --fields distance", &boards).ok();
    let row = |(id, board): (usize, &str)| json!({ "id": id, "note": "a \\\"], {\n", "board": plain::cells(board) });
    let list: Vec<_> = boards.lines().enumerate().map(row).collect();
    let mut expected = list.clone();
    for (row, distance) in expected.iter_mut().zip(distances.lines()) {
        row["distance"] = distance.parse::<u8>().unwrap().into();
    }
    let pretty = serde_json::to_string_pretty(&list).unwrap();
    for text in [&serde_json::to_string(&list).unwrap(), &pretty, &pretty.replace('\n', "\r\n")] {
        let output = sandbox.feed("batch --fields distance", text).ok();
        assert!(serde_json::from_str::<Vec<Value>>(&output).unwrap() == expected);
    }
    assert!(sandbox.feed("batch --to text --fields line", &pretty).ok().starts_with("2\n17\n32\n"));
    assert_eq!(sandbox.feed("batch --to json --fields distance", "123456708\n").ok(), "[\n{\"distance\":1}\n]\n");
    assert_eq!(sandbox.feed("batch --to json", "").ok(), "[]\n");
}

#[test]
fn a_json_file_is_a_list_only_if_it_is_not_something_else() {
    let sandbox = Sandbox::new();
    let read = |text: &str| sandbox.write("a.json", text).run("batch a.json --to text --fields status");
    assert_eq!(read("[[1,2,3],[4,5,6],[7,0,8]]").ok(), "solvable\n");
    assert_eq!(read("[1,2,3,4,5,6,7,0,8]\n[2,1,3,4,5,6,7,0,8]\n").ok(), "solvable\nunsolvable\n");
    assert_eq!(read("{\"board\": 123456708}\n").ok(), "solvable\n");
    assert_eq!(read("[]").ok(), "");
    let mixed = r#"[[1,2,3,4,5,6,7,0,8], "213456780", [], {}, null, "", 123456708]"#;
    assert_eq!(read(mixed).exits(2), format!("solvable\nunsolvable\n{}solvable\n", "invalid\n".repeat(4)));
    let whole = r#"[{"board": "123456708"}, {"board": "123456708"}]"#;
    for bad in [&whole[..whole.len() - 1], &whole[..38], &whole.replace(',', ",,"), &format!("{whole}x")] {
        sandbox.write("a.json", bad).run("batch a.json -o out.json").says("a.json").says("JSON list").exits(3);
        assert!(!sandbox.path("out.json").exists());
    }
}

#[test]
fn a_dotted_path_goes_into_objects_lists_and_strings_of_json() {
    let (sandbox, meta) =
        (Sandbox::new(), json!({ "q": [[1, 2, 3], [4, 5, 6], [7, 0, 8]], "a.b": "=x", "a": { "b": 0 } }));
    let rows = [
        json!({ "meta": meta, "choices": [{ "text": "r" }] }),
        json!({ "meta": meta.to_string(), "choices": [{ "text": null }] }),
        json!({ "meta": {}, "choices": [] }),
    ];
    let cell =
        |value: &Value| format!("\"{}\"", value.as_str().map_or(value.to_string(), String::from).replace('"', "\"\""));
    let sheet: String = rows.iter().map(|row| format!("{},{}\n", cell(&row["meta"]), cell(&row["choices"]))).collect();
    for input in [rows.iter().map(|row| format!("{row}\n")).collect(), format!("meta,choices\n{sheet}")] {
        let run = sandbox
            .feed("batch --column meta.q --answers choices.0.text --keep meta.a.b --to csv --fields verdict", &input);
        assert_eq!(run.says("nothing under `meta.q`").exits(2), "meta.a.b,verdict\n'=x,optimal\n'=x,unreadable\n,\n");
        let whole = sandbox.feed("batch --column meta.q --fields distance", &input).exits(2);
        assert_eq!(whole.lines().count(), input.lines().count());
        assert!(whole.lines().zip(input.lines()).all(|(out, line)| out.starts_with(line.trim_end_matches('}'))));
    }
    let both = json!({ "meta": meta, "meta.q": "123456078" }).to_string();
    assert_eq!(sandbox.feed("batch --column meta.q --to text --fields distance", &both).ok(), "2\n");
    sandbox.feed("batch --column meta.q --answers meta.reply", &both).says("`meta` has no `reply`").exits(2);
}
