//! Datasets as people keep them: compressed, nested or in one list; and their totals.

use std::fs;

use serde_json::{Value, json};

use crate::{
    plain,
    sandbox::{Random, Sandbox},
};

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

/// A zstd frame that holds the text as it is, after a header with these flags and fields.
fn zstd_frame(header: &[u8], text: &str) -> Vec<u8> {
    let last_raw_block = (text.len() as u32) << 3 | 1;
    [b"\x28\xb5\x2f\xfd", header, &last_raw_block.to_le_bytes()[..3], text.as_bytes()].concat()
}

#[test]
fn any_sound_gzip_or_zstd_is_read_or_its_cause_is_named() {
    let sandbox = Sandbox::new();
    let read = |bytes: &[u8]| sandbox.feed("batch --fields distance", bytes);
    let with_window = |bits: u8| zstd_frame(&[0, (bits - 10) << 3], "123456708\n");
    assert_eq!(read(&with_window(31)).ok(), "1\n");
    read(&with_window(32)).says("window larger than the limit of 2 GiB").exits(3);
    read(&zstd_frame(&[1, 0, 77], "123456708\n")).says("needs the dictionary").exits(3);
    for kind in 0x50..=0x5f {
        let skippable = [kind, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];
        assert_eq!(read(&[&skippable[..], &with_window(20)].concat().repeat(2)).ok(), "1\n1\n");
    }

    sandbox.shell("echo 123456708 | gzip > a.gz").ok();
    let member = fs::read(sandbox.path("a.gz")).unwrap();
    for zeros in [1, 512, 100_000] {
        assert_eq!(read(&[&member[..], &vec![0; zeros]].concat().repeat(2)).ok(), "1\n1\n");
    }
    read(&[&member[..], &[0, 0], b"123456078\n"].concat()).says("gzip data is cut short or damaged").exits(3);
    read(b"\xfd7zXZ\0\0\x04\xe6").says("compressed with xz").exits(2);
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

#[test]
fn a_summary_has_the_totals_of_the_records() {
    let (sandbox, mut random) = (Sandbox::new(), Random(40));
    let row = |_| {
        let board = if random.below(50) == 0 { vec![1; 9] } else { random.board(9) };
        let (model, reply) = (["m10", "m2", "=m"][random.below(3)], ["unsolvable", "u", "?"][random.below(3)]);
        format!("{model},{},{reply}\n", plain::text(&board, 3))
    };
    let input =
        "model,board,reply\nm2,123456708,r\nm2,123456708,udr\n".to_string() + &(0..30_000).map(row).collect::<String>();
    let ask = |flags: &str| -> Vec<Value> {
        serde_json::from_str(&sandbox.feed(&format!("batch --answers reply --to json {flags}"), &input).exits(2))
            .unwrap()
    };
    let records = ask("--keep model");
    for by in ["model", "distance", "verdict"] {
        let rows = ask(&format!("--summary --by {by}"));
        for row in &rows {
            let own: Vec<_> = records.iter().filter(|record| record[by] == row[by]).collect();
            for (name, value) in row.as_object().unwrap().iter().filter(|(name, _)| *name != by) {
                if let Some(field) = name.strip_prefix("mean_") {
                    let values: Vec<_> = own.iter().filter_map(|record| record[field].as_f64()).collect();
                    let mean = values.iter().sum::<f64>() / values.len() as f64;
                    assert!(value.as_f64().map_or(values.is_empty(), |found| (found - mean).abs() < 1e-9), "{row}");
                } else {
                    let counts =
                        |record: &&&Value| name == "boards" || record["status"] == *name || record["verdict"] == *name;
                    assert_eq!(*value, own.iter().filter(counts).count(), "{name} in {row}");
                }
            }
        }
        assert_eq!(rows.iter().map(|row| row["boards"].as_u64().unwrap()).sum::<u64>(), 30_002);
        assert!(by != "distance" || rows.is_sorted_by_key(|row| row[by].as_u64().unwrap_or(99)));
    }
    let sheet = sandbox.feed("batch --summary --by model --to csv", &input).exits(2);
    assert!(sheet.lines().map(|line| line.split(',').next().unwrap()).eq(["model", "'=m", "m2", "m10"]));
}

#[test]
fn a_summary_groups_by_a_column_before_a_field_and_needs_no_records() {
    let sandbox = Sandbox::new();
    let groups = |by: &str, input: &str| {
        let output = sandbox.feed(&format!("batch --summary --by {by} --to tsv"), input).ok();
        output.lines().skip(1).map(|line| line.split('\t').next().unwrap().to_string()).collect::<Vec<_>>()
    };
    let input =
        "{\"board\": 123456708, \"distance\": 10, \"m\": {\"n\": \"a\"}}\n{\"board\": 123456078, \"distance\": 9}\n";
    assert_eq!(
        [groups("distance", input), groups("tilebase_distance", input), groups("m.n", input)],
        [["9", "10"], ["1", "2"], ["a", ""]]
    );
    assert_eq!(groups("status", &"213456780\n123456708\n".repeat(9000)), ["solvable", "unsolvable"]);
    assert_eq!(
        sandbox.feed("batch --summary", "").ok(),
        "boards  solvable  unsolvable  invalid  unsupported  timeout  mean_distance\n     \
         0         0           0        0            0        0\n"
    );
    sandbox.feed("batch --summary --by model", input).says("no column `model`").exits(2);
    sandbox.feed("batch --summary --by verdict", input).says("column of answers").exits(2);
}

#[test]
fn a_summary_by_several_names_has_a_row_for_each_combination() {
    let rows = "model,\"a,b\",board\nm10,x,123456708\nm2,x,123456078\nm2,y,123456708\nm2,x,123456708\nm2,x,213456780\n";
    let counts = |flags: &str, width: usize| -> Vec<String> {
        let out = Sandbox::new().feed(&format!("batch --summary --to tsv {flags}"), rows).ok();
        out.lines().map(|line| line.split('\t').take(width).collect::<Vec<_>>().join(" ")).collect()
    };
    for flags in ["--by model --by distance", "--by model,distance"] {
        assert_eq!(counts(flags, 3), ["model distance boards", "m2 1 2", "m2 2 1", "m2  1", "m10 1 1"]);
    }
    assert_eq!(
        counts("--by status --by a,b --by model", 4),
        ["status a,b model boards", "solvable x m2 2", "solvable x m10 1", "solvable y m2 1", "unsolvable x m2 1"]
    );
    Sandbox::new().feed("batch --summary --by model,mode", rows).says("no column `mode`").exits(2);
    Sandbox::new().feed("batch --summary --by model,verdict", rows).says("answer").exits(2);
    Sandbox::new().feed("batch --summary --by model --by model", rows).says("`model` twice").exits(2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_summary_of_very_many_groups_fits_in_little_memory_or_is_refused() {
    let summarise = |ids: u32| {
        let rows = format!("echo id,board; seq -f %.0f,123456708 {ids}");
        let command = "(ulimit -v 400000; tilebase batch ids.csv --threads 2 --summary --by id -o totals.txt)";
        Sandbox::new().shell(&format!("({rows}) > ids.csv; {command} && wc -l < totals.txt"))
    };
    assert_eq!(summarise(500_000).ok().trim(), "500001");
    summarise(2_000_000).says("groups or more: it needs").exits(3);
}

#[test]
fn one_long_name_widens_no_other_row_of_a_summary() {
    let rows = format!("id,board\n{},123456708\nshort,123456708\n", "n".repeat(100_000));
    let table = Sandbox::new().feed("batch --summary --by id", rows).ok();
    let lengths: Vec<_> = table.lines().map(str::len).collect();
    assert!(
        matches!(lengths[..], [header, long, short] if header < 100 && long > 100_000 && short == header),
        "{lengths:?}"
    );
}

#[test]
fn parquet_comes_back_from_a_file_or_a_pipe_and_damage_is_named() {
    let sandbox = Sandbox::new();
    let input = sandbox.run("sample -n 3000 --seed 1").ok();
    let expected = sandbox.feed("batch --to csv --fields board,distance", &input).ok();
    sandbox.feed("batch --to parquet --fields board -o a.bin", &input).ok();
    let file = fs::read(sandbox.path("a.bin")).unwrap();
    assert!(sandbox.feed("batch --to csv --fields board,distance", &file).ok() == expected);
    sandbox.run("batch a.bin --fields distance -o b.parquet.gz").ok();
    assert!(sandbox.run("batch b.parquet.gz --to csv --keep board --fields distance").ok() == expected);
    sandbox.run("judge poj1077 a.bin").says("only `tilebase batch`").exits(2);

    for length in [0, 3, 4, 100, file.len() - 1] {
        sandbox
            .write("bad.parquet", &file[..length])
            .run("batch bad.parquet -o out.parquet")
            .says("bad.parquet")
            .exits(3);
        assert!(!sandbox.path("out.parquet").exists());
    }
    // Parquet has no checksum unless its writer adds one, so a changed byte may only change a value.
    let (mut random, mut refused) = (Random(1), 0);
    for _ in 0..100 {
        let mut spoilt = file.clone();
        spoilt[file.len() - 1 - random.below(500)] = random.below(256) as u8;
        let run = sandbox.write("bad.parquet", spoilt).run("batch bad.parquet --to text");
        assert!(run.code == 0 || run.err.contains("bad.parquet"), "{run:?}");
        refused += usize::from(run.code == 3);
    }
    assert!(refused > 10);
}

#[test]
fn a_value_that_does_not_fit_its_parquet_column_is_refused() {
    let sandbox = Sandbox::new();
    let input = "{\"n\":1,\"board\":\"123456708\"}\n".repeat(160_000) + "{\"n\":1.5,\"board\":\"123456708\"}\n";
    sandbox.feed("batch --fields distance -o out.parquet", input).says("record 160001 has `1.5` under `n`").exits(2);
    assert!(!sandbox.path("out.parquet").exists());
}
