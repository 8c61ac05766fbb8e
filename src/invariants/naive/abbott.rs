//! Mazes without a queue: distances to the goal are lowered until none changes.

use std::collections::BTreeSet;

use arbitrary::{Result, Unstructured};

use super::Model;

pub static MODEL: Model = Model { is_legal, answer, right_output, invent };

/// More steps than any route has.
const FAR: u32 = 1000;

/// A row, a column, and the direction of travel.
type State = (i32, i32, char);

struct Maze<'a> {
    name: &'a str,
    entrance: State,
    goal: (i32, i32),
    arrows: Vec<(State, char)>,
}

/// Reads a test in clean form.
fn parse(input: &str) -> Vec<Maze<'_>> {
    let mut lines = input.split('\n');
    let mut mazes = Vec::new();
    while let Some(name) = lines.next().filter(|&name| name != "END") {
        let fields: Vec<&str> = lines.next().unwrap().split(' ').collect();
        let number = |field: &str| field.parse::<i32>().unwrap();
        let entrance = (number(fields[0]), number(fields[1]), fields[2].parse().unwrap());
        let mut arrows = Vec::new();
        for line in lines.by_ref().take_while(|&line| line != "0") {
            let fields: Vec<&str> = line.split(' ').collect();
            for sign in &fields[2..fields.len() - 1] {
                let state = (number(fields[0]), number(fields[1]), sign[..1].parse().unwrap());
                arrows.extend(sign[1..].chars().map(|turn| (state, turn)));
            }
        }
        mazes.push(Maze { name, entrance, goal: (number(fields[3]), number(fields[4])), arrows });
    }
    mazes
}

/// The state after a turn and a step, unless that is off the grid.
fn take((row, column, heading): State, turn: char) -> Option<State> {
    let next = match (heading, turn) {
        ('N', 'F') | ('E', 'L') | ('W', 'R') => (row - 1, column, 'N'),
        ('E', 'F') | ('S', 'L') | ('N', 'R') => (row, column + 1, 'E'),
        ('S', 'F') | ('W', 'L') | ('E', 'R') => (row + 1, column, 'S'),
        _ => (row, column - 1, 'W'),
    };
    ((1..=9).contains(&next.0) && (1..=9).contains(&next.1)).then_some(next)
}

impl Maze<'_> {
    /// A shortest route, or an empty one. `choose` gets the route so far and the ways on that keep it
    /// shortest, in the order F, L, R. Taking the first each time is what a search in that order does.
    fn route(&self, mut choose: impl FnMut(&[State], &[State]) -> State) -> Vec<State> {
        let index =
            |(row, column, heading): State| (row * 10 + column) as usize * 4 + "NESW".find(heading).unwrap();
        let link = |&(from, turn): &(State, char)| Some((index(from), index(take(from, turn)?)));
        let links: Vec<_> = self.arrows.iter().filter_map(link).collect();
        let mut distance = [FAR; 400];
        distance[index((self.goal.0, self.goal.1, 'N'))..][..4].fill(0);
        let mut before = [0; 400];
        while std::mem::replace(&mut before, distance) != distance {
            for &(from, to) in links.iter().chain(links.iter().rev()) {
                distance[from] = distance[from].min(distance[to] + 1);
            }
        }
        let Some(first) = take(self.entrance, 'F').filter(|&first| distance[index(first)] < FAR) else {
            return Vec::new();
        };
        let mut route = vec![self.entrance, first];
        for rest in (0..distance[index(first)]).rev() {
            let here = route[route.len() - 1];
            let is_open =
                |to: &State| distance[index(*to)] == rest && links.contains(&(index(here), index(*to)));
            let ways: Vec<State> =
                "FLR".chars().filter_map(|turn| take(here, turn)).filter(is_open).collect();
            route.push(choose(&route, &ways));
        }
        route
    }

    fn print(&self, route: &[State]) -> String {
        let stops: Vec<String> = route.iter().map(stop).collect();
        let lines: String = stops.chunks(10).map(|line| format!("  {}\n", line.join(" "))).collect();
        format!("{}\n{}", self.name, if route.is_empty() { "  No Solution Possible\n" } else { &lines })
    }
}

fn stop((row, column, _): &State) -> String {
    format!("({row},{column})")
}

fn answer(input: &str, pick: &mut dyn FnMut(usize) -> usize) -> String {
    parse(input).iter().map(|maze| maze.print(&maze.route(|_, ways| ways[pick(ways.len())]))).collect()
}

/// Follows the output's routes wherever they are shortest ones, and sees whether that gives its words.
fn right_output(input: &str, output: &[&str]) -> Option<String> {
    let (mut right, mut used) = (String::new(), 0);
    for maze in parse(input) {
        let printed = maze.print(&maze.route(|route, ways| {
            let wanted = output.get(used + 1 + route.len()).copied();
            *ways.iter().find(|way| Some(&*stop(way)) == wanted).unwrap_or(&ways[0])
        }));
        used += super::words(&printed).len();
        right += &printed;
    }
    (super::words(&right) == output).then_some(right)
}

fn is_legal(input: &str) -> bool {
    let Some(body) = input.strip_suffix("\nEND\n") else { return false };
    let mut lines = body.split('\n');
    while let Some(name) = lines.next() {
        let name_is_legal = (1..=20).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric());
        if !name_is_legal || name == "END" || !lines.next().is_some_and(is_entrance_line) {
            return false;
        }
        let mut places = BTreeSet::new();
        loop {
            match lines.next() {
                Some("0") => break,
                Some(line) if is_line_of_signs(line) && places.insert(&line[..3]) => {}
                _ => return false,
            }
        }
    }
    parse(input).iter().all(|maze| {
        take(maze.entrance, 'F').is_some()
            && maze.arrows.iter().all(|&(from, turn)| take(from, turn).is_some())
    })
}

fn is_one_of(field: &str, characters: &str) -> bool {
    field.len() == 1 && characters.contains(field)
}

fn is_entrance_line(line: &str) -> bool {
    let [row, column, heading, goal_row, goal_column] = line.split(' ').collect::<Vec<_>>()[..] else {
        return false;
    };
    is_one_of(heading, "NESW")
        && [row, column, goal_row, goal_column].iter().all(|n| is_one_of(n, "123456789"))
}

fn is_line_of_signs(line: &str) -> bool {
    let [row, column, signs @ .., "*"] = &line.split(' ').collect::<Vec<_>>()[..] else { return false };
    let mut headings = BTreeSet::new();
    let mut is_sign = |sign: &&str| {
        let [heading, turns @ ..] = &sign.chars().collect::<Vec<_>>()[..] else { return false };
        let different: BTreeSet<_> = turns.iter().filter(|&&turn| "LFR".contains(turn)).collect();
        "NESW".contains(*heading)
            && headings.insert(*heading)
            && !turns.is_empty()
            && different.len() == turns.len()
    };
    [row, column].iter().all(|n| is_one_of(n, "123456789"))
        && !signs.is_empty()
        && signs.iter().all(&mut is_sign)
}

fn invent(u: &mut Unstructured) -> Result<String> {
    let mut test = String::new();
    for _ in 0..u.int_in_range(1..=3)? {
        let lawful = u.ratio(7, 8)?;
        let (rows, columns, density) =
            (u.int_in_range(1..=9)?, u.int_in_range(1..=9)?, u.int_in_range(3..=8)?);
        let name = u.choose(&["A", "0", "7", "1A", "end", "End", "END1", "No", "Twenty0123456789Long"])?;
        let mut place = || {
            Ok::<_, arbitrary::Error>(format!(
                "{} {}",
                u.int_in_range(1..=rows)?,
                u.int_in_range(1..=columns)?
            ))
        };
        let (entrance, goal) = (place()?, place()?);
        test += &format!("{name}\n{entrance} {} {goal}\n", u.choose(&["S", "E", "N", "W"])?);
        for index in 0..rows * columns + i32::from(!lawful) {
            let (row, column) = (index / columns % rows + 1, index % columns + 1);
            let mut signs = String::new();
            for heading in u.choose(&["NESW", "WSEN", "ENWS"])?.chars() {
                let (order, rng) = (u.choose(&["FLR", "RLF", "LRF"])?, u.arbitrary::<u16>()?);
                let open = order.char_indices().filter(|&(i, turn)| {
                    rng >> (3 * i) & 7 < density && (!lawful || take((row, column, heading), turn).is_some())
                });
                let turns: String = open.map(|(_, turn)| turn).collect();
                if !turns.is_empty() {
                    signs += &format!("{heading}{turns} ");
                }
            }
            if !signs.is_empty() {
                test += &format!("{row} {column} {signs}*\n");
            }
        }
        test += "0\n";
    }
    Ok(test + "END\n")
}
