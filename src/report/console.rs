//! The two standard streams. Results go to standard output; notes and progress to standard error.

use std::collections::HashSet;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::style::{self, paint};
use crate::campaign::Event;
use crate::error::{Context, Error, Result};
use crate::pool::lock;
use crate::text::{ParseError, count, escape};

/// Colour is dropped where the stream is no terminal, or `NO_COLOR` is set.
pub struct Console {
    verbose: bool,
    said: Mutex<HashSet<String>>,
    progress: Mutex<Option<Progress>>,
}

struct Progress {
    bar: ProgressBar,
    /// The bar counts submissions, and not one submission's tests.
    class: bool,
    look: &'static str,
}

impl Console {
    pub fn new(verbose: bool) -> Self {
        Self { verbose, said: Mutex::default(), progress: Mutex::default() }
    }

    /// Styled text, for people.
    pub fn print(&self, text: &str) -> Result<()> {
        self.end_progress();
        let mut out = anstream::stdout().lock();
        written(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
    }

    /// Exact bytes, for programs. Only a terminal gets them escaped.
    pub fn data(&self, bytes: &[u8]) -> Result<()> {
        self.end_progress();
        let mut out = DataStream::new();
        written(out.write_all(bytes).and_then(|()| out.flush()))
    }

    /// A report for programs. It is written as it is made, since many results may share one long text.
    pub fn json(&self, value: &impl serde::Serialize) -> Result<()> {
        self.end_progress();
        let mut out = io::BufWriter::new(DataStream::new());
        written(
            serde_json::to_writer_pretty(&mut out, value)
                .map_err(io::Error::from)
                .and_then(|()| out.write_all(b"\n"))
                .and_then(|()| out.flush()),
        )
    }

    pub fn note(&self, text: &str) {
        self.say_once(style::NOTE, "note", text);
    }

    pub fn warning(&self, text: &str) {
        self.say_once(style::WARNING, "warning", text);
    }

    /// Only with `--verbose`.
    pub fn detail(&self, text: &str) {
        if self.verbose {
            self.say_once(style::FAINT, "detail", text);
        }
    }

    pub fn error(&self, text: &str) {
        self.end_progress();
        self.say_once(style::BAD, "error", text);
    }

    pub fn parse_error(&self, file: &str, error: &ParseError) {
        self.remark(&format!("{}\n", error.render(file, colour_wanted()).trim_end()));
    }

    /// Text that is styled and escaped already, on standard error.
    pub fn remark(&self, text: &str) {
        // With standard error gone, there is nowhere left to complain.
        let write = || drop(anstream::stderr().write_all(text.as_bytes()));
        match &*lock(&self.progress) {
            Some(progress) => progress.bar.suspend(write),
            None => write(),
        }
    }

    fn say_once(&self, style: Style, label: &str, text: &str) {
        if lock(&self.said).insert(text.to_owned()) {
            self.remark(&format!("{} {}\n", paint(style, format_args!("{label}:")), escape(text)));
        }
    }

    /// Shows progress on so many submissions from now on, if standard error is a terminal.
    pub fn start_progress(&self, submissions: usize) {
        if !io::stderr().is_terminal() {
            return;
        }
        let bar = ProgressBar::with_draw_target(Some(submissions as u64), ProgressDrawTarget::stderr());
        let mut progress = Progress { bar, class: submissions > 1, look: "" };
        progress.dress(if progress.class { Progress::CLASS } else { Progress::OPEN });
        progress.bar.set_message("building");
        // The bar's own ticker would panic where no thread can be started.
        let bar = progress.bar.downgrade();
        _ = std::thread::Builder::new().spawn(move || {
            while bar.upgrade().filter(|bar| !bar.is_finished()).inspect(ProgressBar::tick).is_some() {
                std::thread::sleep(Duration::from_millis(120));
            }
        });
        *lock(&self.progress) = Some(progress);
    }

    fn end_progress(&self) {
        if let Some(progress) = lock(&self.progress).take() {
            progress.bar.finish_and_clear();
        }
    }

    pub fn observe(&self, event: Event) {
        match event {
            Event::Warning(text) => self.warning(text),
            Event::Detail(text) => self.detail(text),
            event => lock(&self.progress).iter_mut().for_each(|progress| progress.follow(event)),
        }
    }
}

impl Progress {
    const OPEN: &str = "{spinner} {msg}  {elapsed}";
    const SUITE: &str = "{spinner} [{bar:30}] {pos}/{len} tests  {elapsed}";
    const CLASS: &str = "{spinner} [{bar:30}] {pos}/{len} submissions  {elapsed}";

    fn dress(&mut self, look: &'static str) {
        if self.look != look
            && let Ok(style) = ProgressStyle::with_template(look)
        {
            self.look = look;
            self.bar.set_style(style.progress_chars("=> ").tick_chars("-\\|/ "));
        }
    }

    fn follow(&mut self, event: Event) {
        match event {
            Event::Finished if self.class => self.bar.inc(1),
            _ if self.class => {}
            Event::Tested { tests, planned: Some(planned) } => {
                self.dress(Self::SUITE);
                self.bar.update(|state| (state.set_len(planned), state.set_pos(tests)).0);
            }
            Event::Tested { tests, planned: None } => self.bar.set_message(count(tests, "test")),
            Event::Shrinking { size } => {
                self.dress(Self::OPEN);
                self.bar.set_message(format!("found a failure, shrinking it: {size}"));
            }
            Event::Stage(text) => {
                self.dress(Self::OPEN);
                self.bar.set_message(text.to_owned());
            }
            Event::Finished | Event::Warning(_) | Event::Detail(_) => {}
        }
    }
}

/// Standard output for tests and answers, which may hold any byte of a user's.
pub struct DataStream {
    out: io::StdoutLock<'static>,
    is_terminal: bool,
}

impl DataStream {
    pub fn new() -> Self {
        Self { out: io::stdout().lock(), is_terminal: io::stdout().is_terminal() }
    }
}

impl Write for DataStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            return self.out.write(bytes);
        }
        self.out.write_all(escape(bytes).as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Whether text for standard error should be styled at all.
pub fn colour_wanted() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// A reader that has seen enough, as `head` has, is no error.
pub fn is_closed_pipe(error: &Error) -> bool {
    error.errno().is_some_and(|errno| io::Error::from_raw_os_error(errno).kind() == ErrorKind::BrokenPipe)
}

fn written(result: io::Result<()>) -> Result<()> {
    result
        .context("cannot write to standard output")
        .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}
