//! Draws any problem's scene as SVG, at its deciding step. The script moves it to the others.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use maud::{Markup, html};

use crate::problem::{Caption, Direction, Divergence, Floor, Ground, Meaning, Position, Scene, Track};

/// The side of a cell in the drawing's units. Its centre is at its column and row times this.
const CELL: i32 = 80;
const HALF: i32 = CELL / 2;
/// How far right of a road's middle a track runs.
const LANE: i32 = 6;
/// How far before a crossing a track begins to turn.
const CORNER: i32 = 14;
/// How far before a crossing a track ends, so that a label there does not hide its arrowhead.
const SHORT_OF: i32 = 26;
/// A fork is drawn by the roadside: this far before its crossing, and as far to the right.
const ROADSIDE: i32 = 25;
/// With more rows or columns than this, every fifth is numbered.
const MOST_NUMBERED: usize = 12;

/// Across and down.
type Point = (i32, i32);

/// The grounds drawn so far. A maze that many submissions fail on is written once.
#[derive(Default)]
pub struct Figures {
    numbers: HashMap<Ground, usize>,
    grounds: Vec<Markup>,
}

impl Figures {
    pub fn draw(&mut self, scene: &Scene) -> Markup {
        let frame = Frame::of(&scene.ground);
        let number = *self.numbers.entry(scene.ground.clone()).or_insert_with(|| {
            self.grounds.push(ground(&scene.ground, &frame));
            self.grounds.len()
        });
        let (class, pixels) = match scene.ground.floor {
            Floor::Squares => ("squares", 24),
            Floor::Crossings => ("crossings", 112),
        };
        let (left, top) = (frame.left - frame.margin, frame.top - frame.margin);
        let (width, height) = (frame.right - left, frame.bottom - top);
        html! {
            figure .scene.(class) data-cell=(CELL) data-noun=(scene.step_noun) {
                h4 { (scene.title) }
                svg viewBox=(format!("{left} {top} {width} {height}")) width=(width * pixels / CELL)
                    role="img" aria-label={ "Picture of " (scene.title) } {
                    use href={ "#ground-" (number) } {}
                    @for line in &scene.tracks { (track(line, scene)) }
                    @for &(at, text) in &scene.labels { (label(at, text)) }
                    @for mark in &scene.remarks { (remark(mark, scene)) }
                }
                @if scene.steps.start() < scene.steps.end() { (controls(scene)) }
                figcaption {
                    @if scene.ground.floor == Floor::Crossings { (legend(scene)) }
                    @for sentence in &scene.caption { p { (sentence) } }
                }
            }
        }
    }

    /// What the figures refer to. It takes no room on the page.
    pub fn definitions(&self) -> Markup {
        html! {
            svg .unseen aria-hidden="true" { defs {
                @for class in ["right", "claimed"] {
                    marker #{ "tip-" (class) } .(class) orient="auto" overflow="visible" { path d="M-.8-1.3 1.6 0-.8 1.3z" {} }
                }
                marker #head .right orient="auto" overflow="visible" {
                    circle r=".7" {}
                    @for y in ["-.27", ".27"] { circle .eye cx=".22" cy=(y) r=".14" {} }
                }
                @for (ground, number) in self.grounds.iter().zip(1..) { g #{ "ground-" (number) } { (ground) } }
            } }
        }
    }
}

/// The edges of a ground, and the size of its row and column numbers.
struct Frame {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
    font: i32,
    margin: i32,
}

impl Frame {
    fn of(ground: &Ground) -> Self {
        let (left, top) = centre((*ground.rows.start(), *ground.columns.start()));
        let (right, bottom) = centre((*ground.rows.end(), *ground.columns.end()));
        // A large ground is scaled down to fit, so its numbers are drawn larger.
        let font = ((right - left).max(bottom - top) / 34).max(12);
        Self {
            left: left - HALF,
            top: top - HALF,
            right: right + HALF,
            bottom: bottom + HALF,
            font,
            margin: font * 7 / 4,
        }
    }
}

fn ground(ground: &Ground, frame: &Frame) -> Markup {
    let Frame { left, top, right, bottom, .. } = *frame;
    // Squares have lines between their cells, and crossings have roads through them.
    let (class, shift, inset) = match ground.floor {
        Floor::Squares => ("grid", HALF, 0),
        Floor::Crossings => ("roads", 0, HALF),
    };
    let across =
        ground.rows.clone().map(|row| format!("M{} {}H{}", left + inset, row * CELL - shift, right - inset));
    let down = ground
        .columns
        .clone()
        .map(|column| format!("M{} {}V{}", column * CELL - shift, top + inset, bottom - inset));
    html! {
        rect .floor x=(left) y=(top) width=(right - left) height=(bottom - top) {}
        path .(class) d=(across.chain(down).collect::<String>()) {}
        @for &side in &ground.walls { (wall(side, frame)) }
        @if !ground.open_ways.is_empty() { path .ways.right d=(ground.open_ways.iter().map(open_way).collect::<String>()) {} }
        @if !ground.forks.is_empty() { path .forks d=(ground.forks.iter().map(fork).collect::<String>()) {} }
        (numbers(ground, frame))
    }
}

fn wall(side: Direction, frame: &Frame) -> Markup {
    let Frame { left, top, right, bottom, .. } = *frame;
    let (x, y, width, height) = match side {
        Direction::North => (left, top, right - left, CELL),
        Direction::South => (left, bottom - CELL, right - left, CELL),
        Direction::West => (left, top, CELL, bottom - top),
        Direction::East => (right - CELL, top, CELL, bottom - top),
    };
    html! { rect .wall x=(x) y=(y) width=(width) height=(height) {} }
}

fn numbers(ground: &Ground, frame: &Frame) -> Markup {
    let walled = |side| i32::from(ground.walls.contains(&side));
    let rows = ground.rows.start() + walled(Direction::North)..=ground.rows.end() - walled(Direction::South);
    let columns =
        ground.columns.start() + walled(Direction::West)..=ground.columns.end() - walled(Direction::East);
    let numbered = |places: &RangeInclusive<i32>| {
        let all = places.clone().count() <= MOST_NUMBERED && frame.font < CELL;
        places.clone().filter(move |&place| all || place == 1 || place % 5 == 0)
    };
    html! {
        g .numbers font-size=(frame.font) {
            @for row in numbered(&rows) { text x=(frame.left - frame.font) y=(row * CELL) { (row) } }
            @for column in numbered(&columns) {
                text x=(column * CELL) y=(frame.top - frame.font * 3 / 4) { (column) }
            }
        }
    }
}

/// A stem in the direction of arrival, with an arrow for each way on.
fn fork(fork: &Divergence) -> String {
    let (ahead, right) = (vector(fork.heading), vector(fork.heading.right()));
    let (x, y) = moved(moved(centre(fork.at), ahead, -ROADSIDE), right, ROADSIDE);
    let arrows = fork.exits.iter().map(|&exit| arrow((x, y), vector(exit), 10));
    format!("M{}{}", points(&[moved((x, y), ahead, -10), (x, y)]), arrows.collect::<String>())
}

/// The whole way, faintly, and over it the part that is covered at the deciding step.
///
/// In a list of points, spaces part the cells. A cell has the point where the track enters it, and
/// perhaps, after a comma, the one where it leaves.
fn track(track: &Track, scene: &Scene) -> Markup {
    let mut way: Vec<Vec<Point>> = match scene.ground.floor {
        Floor::Squares => track.cells.iter().map(|&cell| vec![centre(cell)]).collect(),
        Floor::Crossings => (0..track.cells.len()).map(|index| in_lane(&track.cells, index)).collect(),
    };
    let list = |way: &[Vec<Point>]| way.iter().map(|cell| points(cell)).collect::<Vec<_>>().join(" ");
    let whole = list(&way);
    let covered = &mut way[track.covered(scene.deciding - scene.steps.start())];
    if let Some(front) = covered.last_mut() {
        front.truncate(1);
    }
    html! {
        g .track.(class(track.meaning)) data-name=(track.name) data-length=[track.length] {
            polyline .whole points=(whole) {}
            polyline .covered points=(list(covered)) {}
        }
    }
}

/// Where a track enters and leaves its `index`-th cell, on the right-hand side of the road. A turn
/// cuts the corner, so that it does not look like a place where the track crosses itself.
fn in_lane(cells: &[Position], index: usize) -> Vec<Point> {
    let at = cells[index];
    let arriving = cells[..index].last().map(|&from| heading(from, at));
    let leaving = cells.get(index + 1).map(|&to| heading(at, to));
    let beside = |(x, y): Point, along| moved(moved(centre(at), (-y, x), LANE), (x, y), along);
    match (arriving, leaving) {
        (Some(arriving), Some(leaving)) if arriving == leaving => vec![beside(arriving, -CORNER)],
        (Some(arriving), Some(leaving)) => vec![beside(arriving, -CORNER), beside(leaving, CORNER)],
        (Some(arriving), None) => vec![beside(arriving, -SHORT_OF)],
        (None, leaving) => vec![beside(leaving.unwrap_or_default(), 0)],
    }
}

/// One step, as an arrow in its lane.
fn open_way(&[from, to]: &[Position; 2]) -> String {
    let (x, y) = heading(from, to);
    let start = moved(moved(centre(from), (-y, x), LANE), (x, y), CORNER);
    arrow(start, (x, y), CELL - 2 * CORNER)
}

fn arrow(start: Point, along: Point, length: i32) -> String {
    let tip = moved(start, along, length);
    let [a, b] = [3, -3].map(|side| moved(moved(tip, along, -4), (-along.1, along.0), side));
    format!("M{}M{}", points(&[start, tip]), points(&[a, tip, b]))
}

fn label(at: Position, text: &str) -> Markup {
    let ((x, y), width) = (centre(at), 10 + 6 * text.len() as i32);
    html! { g .label { rect x=(x - width / 2) y=(y - 8) width=(width) height="16" rx="8" {} text x=(x) y=(y) { (text) } } }
}

fn remark(remark: &Caption, scene: &Scene) -> Markup {
    let (x, y) = centre(remark.at);
    html! {
        g .remark.(class(remark.meaning)).off[!remark.steps.contains(&scene.deciding)] transform=(format!("translate({x} {y})"))
            data-first=(remark.steps.start()) data-last=(remark.steps.end()) {
            title { (remark.text) }
            @match (scene.ground.floor, remark.meaning) {
                // A ring leaves a label readable.
                (Floor::Crossings, _) => circle r="21" {},
                (Floor::Squares, Meaning::Wrong) => path d="M-34-34 34 34M34-34-34 34" {},
                (Floor::Squares, _) => circle r="75" {},
            }
        }
    }
}

fn controls(scene: &Scene) -> Markup {
    let noun = scene.step_noun;
    html! {
        div .controls hidden {
            button type="button" data-by="-1" aria-label={ "Previous " (noun) } { "‹" }
            input type="range" min=(scene.steps.start()) max=(scene.steps.end()) value=(scene.deciding)
                aria-label=(noun) autocomplete="off";
            button type="button" data-by="1" aria-label={ "Next " (noun) } { "›" }
            output {}
        }
    }
}

fn legend(scene: &Scene) -> Markup {
    html! {
        ul .legend {
            @if !scene.ground.open_ways.is_empty() { li .right { "every open way" } }
            @for track in &scene.tracks { li .(class(track.meaning)) { (track.name) } }
            @if !scene.ground.forks.is_empty() { li .plain { "signs stand on the right, before their crossing" } }
        }
    }
}

fn class(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Right => "right",
        Meaning::Claimed => "claimed",
        Meaning::Wrong => "wrong",
        Meaning::Plain | Meaning::Faint | Meaning::Focus => "plain",
    }
}

fn centre((row, column): Position) -> Point {
    (column * CELL, row * CELL)
}

fn vector(direction: Direction) -> Point {
    let (down, across) = direction.delta();
    (across, down)
}

fn heading(from: Position, to: Position) -> Point {
    ((to.1 - from.1).signum(), (to.0 - from.0).signum())
}

fn moved(point: Point, direction: Point, distance: i32) -> Point {
    (point.0 + direction.0 * distance, point.1 + direction.1 * distance)
}

fn points(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(",")
}
