//! Streaming and limits, for every built-in problem.

use std::cell::Cell;
use std::io::{self, Read, Write};

use crate::builtin::ALL;
use crate::builtin::common::Builtin;
use crate::error::Error;
use crate::text::MAX_LINE_BYTES;

/// Passes bytes on, and counts them.
struct Counted<'a, T>(T, &'a Cell<usize>);

impl<T: Read> Read for Counted<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|len| self.1.set(self.1.get() + len))
    }
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::from_raw_os_error(libc::ECONNRESET))
    }
}

impl Write for Failing {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::Error::from_raw_os_error(libc::EPIPE))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The sample without its terminator.
fn open_sample(problem: &dyn Builtin) -> String {
    let sample = String::from_utf8(problem.corpus()[0].input.to_vec()).unwrap();
    sample[..=sample.trim_end().rfind('\n').unwrap()].into()
}

fn io_kind(error: &Error) -> Option<io::ErrorKind> {
    error.errno().map(|errno| io::Error::from_raw_os_error(errno).kind())
}

#[test]
fn solve_writes_answers_long_before_it_has_read_everything() {
    for &problem in ALL {
        for line_end in ["\n", "\r"] {
            let (input, read) = (open_sample(problem).replace('\n', line_end).repeat(50_000), Cell::new(0));
            let error = problem.solve(&mut Counted(input.as_bytes(), &read), &mut Failing).unwrap_err();
            assert_eq!(io_kind(&error), Some(io::ErrorKind::BrokenPipe));
            assert!(read.get() < 256 << 10, "{}", read.get());
        }
    }
}

#[test]
fn a_test_larger_than_the_buffers_is_answered_whole_with_one_note_for_each_lapse() {
    for &problem in ALL {
        let saved = open_sample(problem).replace('\n', "\u{a0}\r\n").repeat(1000);
        let utf16: Vec<u8> = format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (input, notes) in [(saved.as_bytes(), 3), (&utf16, 4)] {
            let mut output = Vec::new();
            let remarks = problem.solve(&mut &*input, &mut output).unwrap();
            assert!(output == problem.corpus()[0].answer.as_ref().unwrap().repeat(1000));
            assert_eq!((remarks.notes.len(), remarks.warnings.len()), (notes, 1));
        }
    }
}

#[test]
fn a_stream_that_fails_is_not_taken_for_one_that_ends() {
    for &problem in ALL {
        let input = open_sample(problem);
        for len in [0, 5, input.len()] {
            let error =
                problem.solve(&mut input.as_bytes()[..len].chain(Failing), &mut io::sink()).unwrap_err();
            assert_eq!(io_kind(&error), Some(io::ErrorKind::ConnectionReset));
        }
    }
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    for &problem in ALL {
        let read = Cell::new(0);
        let error = problem.solve(&mut Counted(io::repeat(b'N'), &read), &mut io::sink()).unwrap_err();
        let Error::Parse { error, .. } = error else { panic!("{error}") };
        assert_eq!(error.message(), "this line is longer than the limit of 8 MiB");
        assert!(read.get() < MAX_LINE_BYTES + (1 << 20));
    }
}

#[test]
fn the_list_of_errors_is_bounded_and_says_when_it_is_cut() {
    for &problem in ALL {
        let errors = problem.validate(open_sample(problem).replace('N', "Q").repeat(1000).as_bytes());
        assert!((50..60).contains(&errors.len()), "{}", errors.len());
        assert!(errors[errors.len() - 1].render("f", false).contains("the list stops here"));
    }
}
