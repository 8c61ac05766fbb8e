//! Where the lenient reader of mazes draws its lines.

use crate::builtin::abbott::{self, Abbott};
use crate::builtin::common::Builtin;
use crate::problem::InputFormat;

/// The names of the mazes that are read, or the line of the error. `@` is a maze's body.
fn names(saved: &str) -> Result<Vec<String>, u64> {
    let mazes = abbott::parse(saved.replace('@', "1 1 E 1 2\n0")).map_err(|error| error.line())?;
    Ok(mazes.iter().map(|maze| maze.name().into()).collect())
}

#[test]
fn a_line_is_a_name_if_an_entrance_line_follows_it() {
    for (saved, expected) in [
        ("Sample Input\nA\n@\nEND\n", &["A"][..]),
        ("Sample Input\n@\nEND\n", &["Sample Input"]),
        ("Input\n0\n@\n0\n@\n", &["0", "0"]),
        ("end\n@\nEnd\n@\nend\n", &["end", "End"]),
        ("A\n@\nEnd\nFigure 1\n", &["A"]),
        ("A\n@\nEND\n@\nEND\n", &["A"]),
        ("END of it\n@\n", &["END of it"]),
        (" \u{8ff7}\u{5bab} 2 \n@\n", &["\u{8ff7}\u{5bab} 2"]),
    ] {
        assert_eq!(names(saved).unwrap(), expected, "{saved:?}");
    }
}

#[test]
fn a_damaged_maze_is_never_taken_for_a_title_or_a_terminator() {
    for (saved, line) in [
        ("A\nx 1 E 1 2\n0\nB\n@\nEND\n", 2),
        ("A\n1 1 E\n0\nB\n@\nEND\n", 2),
        ("A\n0\nB\n@\nEND\n", 3),
        ("A\n@\nend\n1 1 X 1 2\n0\n", 5),
        ("A\n@\nB\nC\n@\nEND\n", 5),
        ("A\n@\n0\nB\n@\nEND\n", 5),
        ("A\n@\n1 2 EF *\n0\nEND\n", 4),
        ("A\n1 1 E 1 2\nB\n@\nEND\n", 3),
        ("A\n1 1 E 1 2\n0\n@\nEND\n", 4),
        ("A\n1 1 E 1 2\n1 2 EF * 1 3 EF *\n0\n", 3),
        ("A\n1 1 E 1 2\n1 2 E F *\n0\n", 3),
        ("\x1b[31mA\n@\nEND\n", 1),
        ("Title\nEND\n", 2),
    ] {
        assert_eq!(names(saved), Err(line), "{saved:?}");
    }
}

#[test]
fn data_after_the_terminator_gets_a_warning_of_its_own() {
    let mut mazes = abbott::read(&b"A\n1 1 E 1 2\n0\nEND\nB\n1 1 E 1 2\n0\nEND\n"[..]);
    assert_eq!(mazes.by_ref().count(), 1);
    assert!(
        mazes.remarks().warnings[1].starts_with("line 6: what looks like more data after the terminator")
    );
}

#[test]
fn what_is_given_twice_is_merged_in_the_order_written() {
    let tidied = Abbott.tidy(b"A\n1 1 E 3 3\n2 2 SRR NL SF *\n1 2 *\n2 2 EL SL *\n0\nEND\n").unwrap();
    assert_eq!(String::from_utf8(tidied.bytes).unwrap(), "A\n1 1 E 3 3\n2 2 SRFL NL EL *\n0\nEND\n");
    assert_eq!((tidied.notes.len(), tidied.warnings.len()), (4, 0));
}

#[test]
fn a_step_off_the_grid_leads_nowhere() {
    let input = b"A\n1 1 N 1 1\n0\nB\n1 8 E 2 9\n1 9 ELFR *\n0\nEND\n";
    assert_eq!(Abbott.answer(input).unwrap(), b"A\n  No Solution Possible\nB\n  (1,8) (1,9) (2,9)\n");
    assert_eq!(Abbott.tidy(input).unwrap().warnings.len(), 2);
    assert!(abbott::parse(input).unwrap().iter().all(|maze| !maze.is_legal()));
}

#[test]
fn a_name_in_another_encoding_is_answered_as_it_came() {
    assert_eq!(Abbott.answer(b"Caf\xe9\n1 1 E 1 2\n0\nEND\n").unwrap(), b"Caf\xe9\n  (1,1) (1,2)\n");
}
