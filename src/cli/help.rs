//! Which of the shared flags each command's help shows. The others are still taken, and have no effect there.

const REPORTS_OF_A_CLASS: &str = "roster grades column";
const OF_SUBMISSIONS: &str = "time_limit memory_limit output_limit sanitize flags language processes \
    input_file output_file no_fork_server";
const OF_NEW_TESTS: &str = "generator max_size statement";
const OF_OUTPUTS: &str = "checker checker_protocol compare tolerance ignore_case";

/// Each command, with the flags that do not act on it.
const IDLE: [(&str, &[&str]); 9] = [
    ("stress", &[REPORTS_OF_A_CLASS]),
    ("shrink", &[REPORTS_OF_A_CLASS]),
    ("audit", &["sanitize"]),
    ("export", &["sanitize"]),
    ("solve", &[OF_SUBMISSIONS, OF_NEW_TESTS, OF_OUTPUTS, "tests spec validator interactor raw jobs"]),
    ("validate", &[OF_SUBMISSIONS, OF_NEW_TESTS, OF_OUTPUTS, "tests reference interactor raw jobs"]),
    ("check", &[OF_SUBMISSIONS, "generator max_size tests spec validator interactor jobs"]),
    ("spec", &[OF_SUBMISSIONS, OF_OUTPUTS, "reference validator interactor raw"]),
    (
        "debug",
        &[
            OF_NEW_TESTS,
            OF_OUTPUTS,
            "tests spec reference validator interactor raw jobs time_limit memory_limit output_limit \
             part_time_limit sandbox sanitize processes input_file output_file no_fork_server",
        ],
    ),
];

pub fn without_idle_flags(all: clap::Command) -> clap::Command {
    all.mut_subcommands(|command| {
        let idle = IDLE
            .iter()
            .filter(|(name, _)| *name == command.get_name())
            .flat_map(|(_, lists)| *lists)
            .flat_map(|list| list.split(' '));
        Vec::from_iter(idle)
            .into_iter()
            .fold(command, |command, id| command.mut_arg(id, |flag| flag.hide(true)))
    })
}
