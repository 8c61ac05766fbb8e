//! What the built-in problems draw, as a user without colour sees it.

use crate::builtin::find;
use crate::problem::Picture;

const MAZE: &str = "M\n2 1 N 2 2\n1 1 NR *\n1 2 ER WL *\n0\nEND\n";

fn pictures(problem: &str, input: &str, output: &str) -> Vec<Picture> {
    find(problem).unwrap().pictures(input.as_bytes(), Some(output.as_bytes()))
}

fn worm(moves: &str, output: &str) -> Picture {
    pictures("worm", &format!("{}\n{moves}\n0\n", moves.len()), output).remove(0)
}

fn maze(input: &str, route: &str) -> Picture {
    pictures("abbott", input, &format!("M\n  {route}\n")).remove(0)
}

fn drawing(picture: &Picture) -> String {
    let lines =
        picture.lines.iter().map(|line| line.iter().map(|span| span.text.as_str()).collect::<String>());
    lines.map(|line| format!("\n{line}")).collect()
}

#[test]
fn a_worm_is_drawn_as_it_takes_the_square_of_its_tail() {
    let picture = worm("NWWWWWWWWWS", "The worm ran into itself on move 11.\n");
    let board = "
   20 21 22 23 24 25 26 27 28 29 30 31
23  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·
24  ·  H──←──←──←──←──←──←──←──←──┐  ·
25  ∘ [T]─→──→──→──→──→──→──→──→──┘  ·
26  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·  ·";
    assert_eq!(drawing(&picture), board);
    let caption = [
        "Move 11 (S) takes the head from (24,21) to (25,21), which is free, since the tail leaves it in the same move.",
        "The worm survives 11 moves.",
        "The output says that it runs into itself on move 11.",
    ];
    assert_eq!(picture.caption, caption);
}

#[test]
fn the_deciding_move_is_the_first_on_which_output_and_rules_part() {
    for (output, deciding) in [
        ("The worm ran into itself on move 7.", 7),
        ("the worm ran off the board on move 20", 20),
        ("The worm ran off the board on move 22.", 21),
        ("The worm ran off the board on move 0.", 21),
        ("The worm successfully made all 3 moves.", 21),
        ("debug 5\nThe worm ran into itself on move 99999999999999999999999.", 21),
    ] {
        assert_eq!(worm(&"E".repeat(30), output).title, format!("move {deciding} of 30"), "{output}");
    }
}

#[test]
fn a_wall_is_drawn_only_where_it_is_near() {
    assert!(drawing(&worm(&"E".repeat(21), "")).contains("──H [#]"));
    assert!(drawing(&worm(&"S".repeat(25), "")).ends_with("50  · [·] ·\n   #########"));
    assert!(!drawing(&worm(&"E".repeat(10), "")).contains('#'));
}

#[test]
fn each_game_is_set_against_its_own_line() {
    let output = "The worm successfully made all 1 moves.\n\nThe worm ran into itself on move 1.\n";
    let drawn = pictures("worm", "1\nN\n2\nNN\n3\nNNN\n0\n", output);
    let titles: Vec<_> = drawn.iter().map(|picture| picture.title.as_str()).collect();
    assert_eq!(titles, ["game 1 of 3: move 1 of 1", "game 2 of 3: move 1 of 2", "game 3 of 3: move 3 of 3"]);
}

#[test]
fn a_game_outside_the_statement_is_drawn_too() {
    assert!(worm("NS", "").caption[0].ends_with("straight back onto its neck."));
    let laps = "NNNNNNWWWWWWSSSSSSEEEEEE".repeat(1000);
    let input = format!("{}\n{laps}\n0\n", laps.len());
    let scene = find("worm").unwrap().scene(input.as_bytes(), None, 0).unwrap();
    assert_eq!((scene.steps, scene.tracks[0].cells.len()), (23_901..=24_000, 119));
}

#[test]
fn a_maze_is_drawn_with_a_right_route_and_the_first_bad_step() {
    let picture = maze(MAZE, "(2,1) (1,1) (1,2) (1,1) (9,9)");
    let panels = "
  a right route        the output's route
    1        2           1        2
  ┌────┐   ┌────┐      ┌────┐   ┌────┐
1 │NR  │─2→│ER  │    1 │NR  │─2→│ER  │
  │    │   │WL  │      │    │✗3─│WL  │
  └────┘   └────┘      └────┘   └────┘
      ↑1   3↓              ↑1
  ┌─IN─┐   ┌────┐      ┌─IN─┐   ┌────┐
2 │    │   │    │    2 │    │   │    │
  │    │   │    │      │    │   │    │
  └────┘   └GOAL┘      └────┘   └GOAL┘";
    assert_eq!(drawing(&picture), panels);
    assert!(picture.caption[1].starts_with("In the output, step 3 leaves (1,2) by turning back"));
}

#[test]
fn another_shortest_route_is_not_drawn_as_a_fault() {
    let tie = "M\n3 1 N 1 2\n2 1 NFR *\n1 1 NR *\n2 2 EL *\n0\nEND\n";
    let picture = maze(tie, "(3,1) (2,1) (2,2) (1,2)");
    assert!(!drawing(&picture).contains("output"));
    assert_eq!(picture.caption[1], "The output's route is legal, and just as short.");
}

#[test]
fn a_maze_without_a_route_shows_how_far_the_walker_gets() {
    let picture = maze("M\n1 1 E 1 4\n1 2 EF *\n0\nEND\n", "No Solution Possible");
    assert!(drawing(&picture).contains("1 │    │──→│EF  │──→│    │   │    │"), "{}", drawing(&picture));
    assert_eq!(picture.caption, ["No route leads from (1,1), heading E, to (1,4)."]);
}

#[test]
fn a_maze_outside_the_statement_is_drawn_too() {
    let twice = maze("M\n2 1 N 1 2\n1 1 NL *\n1 1 NR *\n0\n", "");
    assert!(drawing(&twice).contains("│NLR │─2→"));
    let off_grid = pictures("abbott", &format!("a\u{202e}{}\n1 1 N 1 1\n0\n", "x".repeat(500)), "").remove(0);
    assert_eq!(off_grid.title, format!(r"a\u{{202e}}{}…, from (1,1) to (1,1)", "x".repeat(15)));
    assert!(off_grid.caption[0].contains("leaves the grid"));
}

#[test]
fn an_endless_route_is_drawn_within_bounds() {
    let on_signal = "M\n2 1 N 1 1\n1 1 NR *\n1 2 ER *\n2 2 SR *\n2 1 WR *\n9 9 NL *\n0\nEND\n";
    let picture = maze(on_signal, &format!("{} (2,1) (1,1)", "(2,1) (1,1) (1,2) (2,2) ".repeat(3000)));
    assert_eq!(
        picture.caption[1..],
        ["The output's route is legal, but takes 12,001 steps.", "Its first 999 steps are drawn."]
    );
    assert!(drawing(&picture).lines().all(|line| line.chars().count() <= Picture::WIDTH));
}
