//! The `tilebase` command. Its code is in the library, so that the Python package can run it too.

fn main() -> std::process::ExitCode {
    tilebase::__run_command(std::env::args_os()).into()
}
