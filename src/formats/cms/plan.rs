//! `gen/GEN` and `gen/cases.gen`: a task's subtasks, and the command for each test.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Context, Result, bail, ensure};
use crate::files::file_name;
use crate::formats::yaml::{self, unsupported};
use crate::problem::{Arguments, ProgramValidator, Recipe, Variation};
use crate::program::Source;
use crate::text::{escape_line, quote};

#[derive(Default)]
pub struct Subtask {
    pub name: String,
    pub points: f64,
    pub depends_on: Vec<String>,
    pub tests: Vec<PlannedTest>,
}

#[derive(Default)]
pub struct PlannedTest {
    pub recipe: Option<Recipe>,
    pub copy: Option<PathBuf>,
    pub validator_args: Arc<Arguments>,
}

/// A generator with the names of its arguments, or a validator with its arguments.
#[derive(Clone)]
struct Declared {
    source: Source,
    words: Vec<String>,
}

#[derive(Default)]
pub struct Plan {
    pub subtasks: Vec<Subtask>,
    pub validators: Vec<Source>,
    root: PathBuf,
    /// By `GEN` or `VAL`, and then by name. The one in use has the empty name.
    declared: BTreeMap<(String, String), Declared>,
    /// Each with the subtask that it holds in, if not all.
    constraints: Vec<(usize, String)>,
    /// What a validator is told that the first subtask is.
    first_number: usize,
}

impl Plan {
    /// `generator` and `validator` are those that go by their names, which is all that `GEN` has.
    pub fn read(root: &Path, generator: Option<Source>, validator: Option<Source>) -> Result<Self> {
        let mut plan = Self { root: root.into(), ..Self::default() };
        let is_new = root.join("gen/cases.gen").is_file();
        let name = if is_new { "gen/cases.gen" } else { "gen/GEN" };
        plan.first_number = usize::from(!is_new);
        for (kind, source) in [("GEN", generator), ("VAL", validator)].into_iter().filter(|_| !is_new) {
            source
                .into_iter()
                .for_each(|source| plan.declare(kind, "default", Declared { source, words: Vec::new() }));
        }
        let text = if root.join(name).is_file() {
            yaml::read_text(&root.join(name)).context(name)?
        } else {
            String::new()
        };
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let marked = line
                .strip_prefix('#')
                .filter(|_| !is_new)
                .and_then(|rest| rest.trim_start().split_once(':'))
                .filter(|(mark, _)| ["ST", "STNAME", "STDEP", "COPY"].contains(mark));
            let code = |text: &'_ str| text.split('#').next().unwrap_or_default().trim().to_owned();
            let done = match (marked, code(line)) {
                (Some((mark, rest)), _) => plan.command(mark, &code(rest)),
                (None, line) if line.is_empty() => Ok(()),
                (None, line) => match line
                    .strip_prefix(':')
                    .filter(|_| is_new)
                    .map(|rest| rest.trim().split_once([' ', '\t']).unwrap_or((rest.trim(), "")))
                {
                    Some((command, rest)) => plan.command(command, rest.trim()),
                    None => plan.run("", &line),
                },
            };
            done.with_context(|| format!("{name}, line {number}"))?;
        }
        Ok(plan)
    }

    fn declare(&mut self, kind: &str, name: &str, program: Declared) {
        self.validators.extend(
            (kind == "VAL" && self.validators.iter().all(|own| own.path() != program.source.path()))
                .then(|| program.source.clone()),
        );
        self.declared.extend((name == "default").then(|| ((kind.into(), String::new()), program.clone())));
        self.declared.insert((kind.into(), name.into()), program);
    }

    fn find(&self, kind: &str, name: &str) -> Option<&Declared> {
        self.declared.get(&(kind.into(), name.into()))
    }

    fn current(&mut self) -> &mut Subtask {
        if self.subtasks.is_empty() {
            self.subtasks.push(Subtask { name: "subtask1".into(), points: 100.0, ..Subtask::default() });
        }
        self.subtasks.last_mut().expect("there is one by now")
    }

    fn command(&mut self, command: &str, rest: &str) -> Result<()> {
        match (command, &Vec::from_iter(rest.split_whitespace())[..]) {
            ("ST" | "SUBTASK", [points, name @ ..]) => {
                let points = points
                    .parse()
                    .ok()
                    .filter(|points| (0.0..=1e9).contains(points))
                    .with_context(|| format!("{} is no number of points", quote(points)))?;
                let name = if name.is_empty() || command == "ST" {
                    format!("subtask{}", self.subtasks.len() + 1)
                } else {
                    name.join("-")
                };
                self.subtasks.push(Subtask { name, points, ..Subtask::default() });
                for kind in ["GEN", "VAL"] {
                    self.declared.remove(&(kind.into(), String::new()));
                    self.find(kind, "default")
                        .cloned()
                        .into_iter()
                        .for_each(|usual| self.declare(kind, "default", usual));
                }
            }
            ("STNAME", [name]) => self.current().name = (*name).into(),
            ("STDEP", names) => self.current().depends_on.extend(names.iter().map(|name| (*name).into())),
            ("COPY", [_, ..]) => self
                .add(PlannedTest { copy: Some(self.root.join(rest)), ..PlannedTest::default() }, Vec::new()),
            ("GEN" | "VAL", [name]) => {
                let program = self
                    .find(command, name)
                    .with_context(|| format!("{} is not declared", quote(name)))?
                    .clone();
                self.declared.insert((command.into(), String::new()), program);
            }
            ("GEN" | "VAL", [name, path, words @ ..]) => {
                let source = Source::in_package(&self.root.join(path))?.called(*path);
                self.declare(
                    command,
                    name,
                    Declared { source, words: words.iter().map(|word| (*word).into()).collect() },
                );
            }
            ("CONSTRAINT", _) => self.constraints.push((self.subtasks.len(), rest.into())),
            ("RUN", [name, ..]) => self.run(name, &rest[name.len()..])?,
            _ => bail!(unsupported(&format!("the command {}", quote(format!("{command} {rest}"))))),
        }
        Ok(())
    }

    fn run(&mut self, name: &str, line: &str) -> Result<()> {
        let mut args = shlex::split(line).context("a quote is never closed")?;
        let generator = self.find("GEN", name).cloned();
        ensure!(generator.is_some() || self.first_number == 1, "there is no such generator");
        let values = Vec::from_iter(
            generator
                .iter()
                .flat_map(|generator| &generator.words)
                .map(|word| format!("${word}"))
                .zip(args.clone()),
        );
        for (_, constraint) in
            self.constraints.iter().filter(|(subtask, _)| [0, self.subtasks.len()].contains(subtask))
        {
            ensure!(holds(constraint, &values), "it breaks the constraint {}", escape_line(constraint));
        }
        let place = values.iter().position(|(name, value)| {
            name.eq_ignore_ascii_case("$seed") && value.parse::<u32>().is_ok_and(|seed| seed < 1 << 31)
        });
        let seed = place
            .map(|place| std::mem::replace(&mut args[place], "{seed}".into()))
            .and_then(|seed| seed.parse().ok());
        let variation = if values.is_empty() { Variation::LastArgument } else { Variation::Placeholder };
        let recipe = generator.map(|generator| Recipe {
            seed: seed.unwrap_or(0),
            ..Recipe::new(generator.source, args, variation)
        });
        self.add(PlannedTest { recipe, ..PlannedTest::default() }, values);
        Ok(())
    }

    fn add(&mut self, test: PlannedTest, mut values: Vec<(String, String)>) {
        let (name, number) = (self.current().name.clone(), self.subtasks.len() - 1 + self.first_number);
        values.extend([
            ("$INPUT".into(), ProgramValidator::CMS_FILE.into()),
            ("$ST_NUM".into(), number.to_string()),
            ("$ST_NAME".into(), name),
        ]);
        let (validator, usual) = (self.find("VAL", ""), ["$INPUT".into(), "$ST_NUM".into()]);
        let words = validator
            .map(|validator| &validator.words[..])
            .filter(|words| !words.is_empty())
            .unwrap_or(&usual);
        let for_all = words
            .iter()
            .map(|word| values.iter().find(|value| value.0 == *word).map_or(word, |value| &value.1).clone())
            .collect();
        let only =
            Some(validator.and_then(|validator| validator.source.path()).map(file_name).unwrap_or_default());
        self.current().tests.push(PlannedTest {
            validator_args: Arc::new(Arguments { for_all, only, ..Arguments::default() }),
            ..test
        });
    }
}

/// A chain such as `1 <= $N < $M`. A comparison with a name that has no value is passed over.
fn holds(constraint: &str, values: &[(String, String)]) -> bool {
    let signs = constraint.split(|letter| !"<=>".contains(letter)).filter(|sign| !sign.is_empty());
    let value = |term: &str| {
        values.iter().find(|value| value.0 == term).map_or(term, |value| &value.1).parse::<i128>().ok()
    };
    let terms = Vec::from_iter(
        constraint.split(['<', '=', '>']).map(str::trim).filter(|term| !term.is_empty()).map(value),
    );
    terms.windows(2).zip(signs).all(|(pair, sign)| {
        pair[0].zip(pair[1]).is_none_or(|(a, b)| {
            sign.contains(if a < b {
                '<'
            } else if a == b {
                '='
            } else {
                '>'
            })
        })
    })
}
