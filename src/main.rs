//! The `countercase` command.

fn main() -> std::process::ExitCode {
    countercase::cli_main()
}
