//! A roster, and the same table with its grades filled in: Canvas's gradebook, Moodle's grading worksheet, or any list.

use super::csv::{BYTE_ORDER_MARK, cell};
use crate::error::{Context, Result, bail, ensure};
use crate::program::CanvasFile;
use crate::record::{Report, Skipped, SubmissionResult, Verdict};
use crate::report::phrases;
use crate::text;
use crate::text::{quote, some_of};

/// In a plain list, the columns whose headings hold one of these say who a student is.
const IDENTITY_WORDS: [&str; 7] = ["name", "student", "login", "user", "identifier", "email", "id"];
const CANVAS_COLUMNS: [&str; 10] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Section",
    "Integration ID",
    "Root Account",
    "Notes",
];
const SENT_NOTHING: &str = "nothing was sent";

#[derive(Clone)]
pub struct Gradebook {
    rows: Vec<Vec<String>>,
    delimiter: u8,
    students: Vec<Student>,
    grade: usize,
    comment: Option<usize>,
}

#[derive(Clone)]
struct Student {
    row: usize,
    name: String,
    /// The number that the course system puts in the names of their files.
    number: Option<u64>,
    aliases: Vec<String>,
    /// What a full score is worth, where the table says.
    worth: Option<f64>,
}

/// The score and its maximum. Without subtasks it is 100 or 0. A `JE` has none at all.
pub fn points(entry: &SubmissionResult) -> Option<(f64, Option<f64>)> {
    let verdict = entry.verdict.filter(|verdict| *verdict != Verdict::Je)?;
    Some(entry.score.map_or((if verdict == Verdict::Ac { 100.0 } else { 0.0 }, Some(100.0)), |score| {
        (score, entry.max_score)
    }))
}

/// The same for `Lee, Ann`, `ann lee` and `Ann_Lee`.
fn alias(name: &str) -> String {
    let name = name.to_lowercase();
    let mut words = Vec::from_iter(
        name.split('@').next().unwrap_or_default().split(|letter: char| !letter.is_alphanumeric()),
    );
    words.sort_unstable();
    words.concat()
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

impl Gradebook {
    /// `column` is the heading of the grade's column, or its start. Otherwise that goes by the `problem`'s name.
    pub fn read(saved: &[u8], column: Option<&str>, problem: &str) -> Result<Self> {
        let text = text::clean(saved).context("it cannot be read as text; save it as CSV in UTF-8")?.bytes;
        let count = |mark: &u8| text.iter().filter(|byte| *byte == mark).count();
        // Names and decimal numbers bring commas of their own, but fewer than there are columns.
        let delimiter = b"\t;,".iter().copied().max_by_key(count).unwrap_or(b',');
        let records = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(&text[..])
            .into_records();
        let mut rows = records
            .map(|record| Ok(Vec::from_iter(record?.iter().map(str::to_owned))))
            .collect::<Result<Vec<_>>>()?;
        let is_identity = |heading: &String| {
            heading
                .to_lowercase()
                .split(|letter: char| !letter.is_alphabetic())
                .any(|word| IDENTITY_WORDS.contains(&word) || word.ends_with("name"))
        };
        let width = rows.iter().map(Vec::len).max().context("it is empty")?;
        // A title or Excel's `sep=` may stand above the headings.
        let is_header = |row: &Vec<String>| {
            row.iter().any(is_identity) && row.iter().filter(|cell| !cell.is_empty()).count() * 2 > width
        };
        rows.drain(..rows.iter().take(10).position(is_header).unwrap_or(0));
        if column.is_none() && !rows[0].iter().any(is_identity) {
            rows.insert(0, vec!["name".into(); width]);
        }
        rows.iter_mut().for_each(|row| row.resize(width, String::new()));

        let mut book = Self { rows, delimiter, students: Vec::new(), grade: 0, comment: None };
        let find =
            |name: &str| book.rows[0].iter().position(|heading| heading.trim().eq_ignore_ascii_case(name));
        let (canvas_id, is_moodle) =
            (find("ID").filter(|_| find("Section").is_some()), find("Maximum Grade").is_some());
        ensure!(
            find("Scale").is_none() || is_moodle,
            "the assignment is graded on a scale, and not by points"
        );
        let identities =
            Vec::from_iter((0..width).filter(|&place| is_identity(&book.rows[0][place]) || place == 0));
        let (name, comment, usual) = (
            find("Full name").or(find("name")).unwrap_or(0),
            find("Feedback comments"),
            find("Grade").filter(|_| is_moodle),
        );
        book.grade = match (column, usual) {
            (Some(column), _) => {
                book.column_called(column)?.with_context(|| format!("it has no column {}", quote(column)))?
            }
            (None, Some(usual)) => usual,
            (None, None) if canvas_id.is_some() => book.assignment(problem)?,
            (None, None) => book.add_column("grade"),
        };
        book.comment = if canvas_id.is_some() || is_moodle || column.is_some() {
            comment
        } else {
            Some(book.add_column("comment"))
        };
        let possible = book
            .rows
            .iter()
            // Canvas's row "Points Possible" is the one with no student's number.
            .filter(|row| canvas_id.is_some_and(|id| row[id].trim().is_empty()))
            .find_map(|row| number(&row[book.grade]));
        ensure!(
            canvas_id.is_none() || possible.is_some() || book.grade >= width,
            "its row \"Points Possible\" has no number for {}; export it again",
            quote(&book.rows[0][book.grade])
        );
        for (row, cells) in book
            .rows
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, cells)| !cells[canvas_id.unwrap_or(0)].trim().is_empty())
        {
            let id = canvas_id
                .map(|place| cells[place].trim())
                .or(is_moodle.then(|| cells[0].trim_start_matches(|letter: char| !letter.is_ascii_digit())));
            let both = cells.get(..2).map(|names| names.join(" "));
            let aliases = identities
                .iter()
                .map(|&place| &cells[place])
                .chain(&both)
                .map(|name| alias(name))
                .filter(|alias| !alias.is_empty())
                .collect();
            let name = if cells[name].is_empty() { &cells[0] } else { &cells[name] };
            book.students.push(Student {
                row,
                name: name.clone(),
                number: id.and_then(|id| id.trim_end_matches(".0").parse().ok()),
                aliases,
                worth: if is_moodle {
                    cells.get(book.grade + 1).and_then(|most| number(most))
                } else {
                    possible
                },
            });
        }
        ensure!(!book.students.is_empty(), "it lists no student");
        Ok(book)
    }

    fn column_called(&self, name: &str) -> Result<Option<usize>> {
        let title = |heading: &str| {
            heading.rsplit_once(" (").map_or(heading, |(title, _)| title).trim().to_lowercase()
        };
        match Vec::from_iter((0..self.rows[0].len()).filter(|&place| {
            self.rows[0][place] == name || title(&self.rows[0][place]) == name.to_lowercase()
        }))[..]
        {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => bail!("several columns are called {}; give the whole heading with --column", quote(name)),
        }
    }

    /// Canvas heads an assignment's column `Title (1234)`, and takes any other heading for a new assignment.
    fn assignment(&mut self, problem: &str) -> Result<usize> {
        let is_assignment = |heading: &str| {
            !CANVAS_COLUMNS.contains(&heading)
                && heading
                    .trim()
                    .strip_suffix([')', '）'])
                    .is_some_and(|rest| rest.ends_with(|letter: char| letter.is_ascii_digit()))
        };
        let all =
            Vec::from_iter((0..self.rows[0].len()).filter(|&place| is_assignment(&self.rows[0][place])));
        match (self.column_called(problem)?, &all[..]) {
            (Some(place), _) | (None, &[place]) => Ok(place),
            (None, []) => Ok(self.add_column(problem)),
            (None, _) => bail!(
                "it has several assignments ({}); choose one with --column",
                some_of(&Vec::from_iter(all.iter().map(|&place| &self.rows[0][place])))
            ),
        }
    }

    fn add_column(&mut self, heading: &str) -> usize {
        self.rows
            .iter_mut()
            .zip(0..)
            .for_each(|(row, place)| row.push(if place == 0 { cell(heading) } else { String::new() }));
        self.rows[0].len() - 1
    }

    /// The student that a submission belongs to: by the number in its path, or else by its name.
    fn owner(&self, path: &str, name: &str) -> Option<usize> {
        let moodle = path
            .split_once("_assignsubmission_")
            .and_then(|(start, _)| start.rsplit('_').next()?.parse().ok());
        if let Some(number) =
            moodle.or(path.split('/').find_map(|part| Some(CanvasFile::of(part.as_ref())?.user)))
            && self.students[0].number.is_some()
        {
            return self.students.iter().position(|student| student.number == Some(number));
        }
        let top = name.split('/').next().unwrap_or(name);
        // GitHub Classroom puts the assignment's name before the login.
        let names = [top, top.rsplit_once('.').map_or(top, |(stem, _)| stem)]
            .into_iter()
            .chain(top.match_indices('-').map(|(at, _)| &top[at + 1..]));
        let owners = |name: &str| {
            let name = alias(name);
            Vec::from_iter(
                (0..self.students.len()).filter(|&place| self.students[place].aliases.contains(&name)),
            )
        };
        names
            .map(owners)
            .find(|owners| !owners.is_empty())
            .filter(|owners| owners.len() == 1)
            .map(|owners| owners[0])
    }

    /// Fills in the grades, and lists in the report each student who gets none. Returns the table, and the submissions
    /// that belong to nobody.
    pub fn fill(mut self, report: &mut Report) -> Result<(Vec<u8>, Vec<String>)> {
        let (mut entries, mut excuses, mut strangers) =
            (vec![Vec::new(); self.students.len()], vec![None; self.students.len()], Vec::new());
        for entry in &report.submissions {
            match self.owner(&entry.path, phrases::name(entry)) {
                Some(owner) => entries[owner].push(entry),
                None => strangers.push(phrases::name(entry).to_owned()),
            }
        }
        for Skipped { path, reason } in &report.skipped {
            path.rsplit('/')
                .find_map(|name| self.owner(path, name))
                .into_iter()
                .for_each(|owner| excuses[owner] = Some(reason));
        }
        let mut ungraded = Vec::new();
        for ((student, entries), excuse) in self.students.iter().zip(entries).zip(excuses) {
            let comment = match (&entries[..], entries.first().and_then(|entry| points(entry))) {
                ([entry], Some((score, most))) => {
                    let grade = most
                        .zip(student.worth)
                        .filter(|(most, _)| *most > 0.0)
                        .map_or(score, |(most, worth)| score / most * worth);
                    self.rows[student.row][self.grade] = phrases::points(grade, None)
                        .replace('.', if self.delimiter == b';' { "," } else { "." });
                    let subtasks = entry
                        .subtasks
                        .iter()
                        .map(|it| format!("{} {}", it.name, phrases::points(it.score, it.max_score)));
                    Vec::from_iter(
                        entry.verdict.map(|verdict| verdict.meaning().to_owned()).into_iter().chain(subtasks),
                    )
                    .join(", ")
                }
                (sent, _) => {
                    let reason = match (sent.len(), excuse) {
                        (0, None) => SENT_NOTHING.to_owned(),
                        (0, Some(reason)) => format!("what was sent cannot be judged: {reason}"),
                        (1, _) => "not graded, as judging failed".to_owned(),
                        _ => "not graded, as several programs were sent".to_owned(),
                    };
                    ungraded.extend(
                        (sent.len() > 1 || reason == SENT_NOTHING)
                            .then(|| Skipped { path: student.name.clone(), reason: reason.clone() }),
                    );
                    reason
                }
            };
            // A teacher's own comment stays.
            self.comment
                .map(|place| &mut self.rows[student.row][place])
                .filter(|own| own.is_empty())
                .into_iter()
                .for_each(|own| *own = cell(&comment));
        }
        report.skipped.append(&mut ungraded);
        let mut table =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::from(BYTE_ORDER_MARK));
        self.rows.iter().try_for_each(|row| table.write_record(row))?;
        Ok((table.into_inner().map_err(|error| error.into_error())?, strangers))
    }
}
