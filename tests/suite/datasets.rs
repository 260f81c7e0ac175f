//! Datasets as people keep them: compressed, nested or in one list; and their totals.

use std::fs;

use crate::sandbox::Sandbox;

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
