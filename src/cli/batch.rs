//! `tilebase batch`

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::{batch_sink::BatchSink, destination::Destination, exit::Exit, options, terminal::ProgressBar};
use crate::{
    batch::{
        formats::parquet::{
            file::ParquetFile,
            folder::{InputFile, files_at},
            pages::Codec,
            writer::ParquetWriter,
        },
        input::{compression::Compression, source::Source},
        pipeline::threads::run_batch,
        request::{Format, Request},
    },
    error::{Error, Result, bad_request},
    escape::quote_path,
    session::{door::Session, settings::Topic},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase batch boards.txt
  tilebase sample -n 5 | tilebase batch --fields board,distance
  tilebase batch replies.csv --column puzzle --answers reply -o graded.csv
  tilebase batch replies.jsonl.gz --answers reply --extract --summary --by model")]
#[command(args = options::arguments(Topic::Replies), arg = options::checkpoint())]
pub(super) struct Arguments {
    /// Text, CSV, TSV, JSON Lines, a JSON list or Parquet, plain or compressed; or a folder of Parquet [default:
    /// standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to this file, which appears only when it is whole; .gz or .zst compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: options::InputOptions,
    #[command(flatten)]
    request: Request,
}

impl Arguments {
    pub fn run(self, Session { solver, syntax, style, expects_far_boards, .. }: Session) -> Result<Exit> {
        let Arguments { mut files, output, input, request } = self;
        let suggested_output = output.as_deref().and_then(Format::of_extension);
        let mut request =
            Request { suggested_output, syntax, style, expects_far_boards, ..request }.settled(solver.extraction())?;
        if request.summary && suggested_output == Some(Format::Parquet) {
            request.to = request.to.or(suggested_output);
        }
        if files.is_empty() {
            files.push("-".into());
        }
        let files = files.into_iter().map(files_at).collect::<Result<Vec<_>>>()?.concat();
        let output = output.filter(|path| path != Path::new("-"));
        let length = survey(&files, output.as_deref())?;
        // Answers that scroll by on the terminal show the progress themselves.
        let is_watched = output.is_none() && !request.summary && io::stdout().is_terminal()
            || length.is_none() && io::stdin().is_terminal();
        // Parquet is compressed inside, or no other program could read it.
        let is_parquet = request.to.or(suggested_output) == Some(Format::Parquet);
        let codec = output.as_deref().and_then(Codec::of_name).filter(|_| is_parquet);
        let compression = output.as_deref().and_then(Compression::of_name).filter(|_| codec.is_none());
        let destination = Destination::open(output, compression)?;
        let progress = (io::stderr().is_terminal() && !is_watched).then(ProgressBar::new);

        let later_files = files.clone().into_iter().skip(1).filter_map(|file| ParquetFile::peek(&file));
        let parquet = ParquetWriter::new(codec, Box::new(later_files));
        let sink = BatchSink::new(destination, parquet, &request, progress, length);
        let inputs = Box::new(files.into_iter().map(move |file| Source::open_listed(&file, input.encoding)));
        run_batch(solver, request.clone(), inputs, sink)?.finish(&request)
    }
}

/// Refuses inputs that are missing or would be overwritten, and adds up their lengths if they all have one.
fn survey(files: &[InputFile], output: Option<&Path>) -> Result<Option<u64>> {
    // Opening a named pipe only to look at it would disturb it.
    let plain = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let is_plain = |handle: &Handle| handle.as_file().metadata().is_ok_and(|found| found.is_file());
    let written = output.map_or_else(|| Handle::stdout().ok().filter(is_plain), plain);
    let mut total = Some(0);
    for InputFile { path, partitions } in files {
        let is_stdin = path == Path::new("-");
        if !is_stdin {
            path.metadata().map_err(Error::file("read", path))?;
        }
        let input = if is_stdin { Handle::stdin().ok().filter(is_plain) } else { plain(path) };
        if input.is_some() && input == written {
            return Err(bad_request!(
                "{} is both the input and the output; write to another file",
                quote_path(output.unwrap_or(path))
            ));
        }
        let is_parquet = partitions.is_some() || Format::of_extension(path) == Some(Format::Parquet);
        total = total
            .filter(|_| Compression::of_name(path).is_none() && !is_parquet)
            .zip(input.and_then(|input| input.as_file().metadata().ok()))
            .map(|(total, found)| total + found.len());
    }
    Ok(total)
}
