//! A Polygon package, standard or full, by its `problem.xml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use roxmltree::Node;

use super::package::ExampleSubmission;
use super::package::PackageVerdict::{Accepted, RunTimeError, TimeLimit, WrongAnswer};
use super::package::{Package, PackageFormat};
use super::package::{PackageVerdict, VerdictRule};
use super::package::{ValidatorTest, ValidatorTestKind};
use super::test_folder::TestFiles;
use super::yaml::{self, unsupported};
use crate::error::{Context, Result, bail, ensure, failure};
use crate::exec::Limits;
use crate::files::{self, NamedFiles, extension_of, file_name, relative};
use crate::problem::{Aggregation, AnswerKind, Arguments, ExtraFiles, Recipe, Scoring, TestGroup, Variation};
use crate::program::Source;
use crate::text::{escape_line, quote};

pub const FILE: &str = "problem.xml";
/// The parts of a statement, each with its heading.
const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""),
    ("input", "Input"),
    ("output", "Output"),
    ("interaction", "Interaction"),
    ("scoring", "Scoring"),
    ("notes", "Notes"),
];

/// The elements at a path such as `judging/testset`.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text_at<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    Some(all(node, name).first()?.text()?.trim())
}

fn points(node: Node) -> Result<Option<f64>> {
    node.attribute("points")
        .map(|text| {
            text.parse()
                .ok()
                .filter(|points| (0.0..=1e9).contains(points))
                .with_context(|| format!("{} is no number of points", quote(text)))
        })
        .transpose()
}

struct Reader<'a> {
    root: &'a Path,
    top: Node<'a, 'a>,
    package: Package,
}

pub fn read(root: &Path, file: &Path) -> Result<Package> {
    let text = yaml::read_text(file)?;
    let document = roxmltree::Document::parse(&text)
        .map_err(|error| failure!("it is not valid XML: {}", escape_line(error.to_string())))?;
    let mut reader =
        Reader { root, top: document.root_element(), package: Package::empty(root, PackageFormat::Polygon) };
    reader.programs()?;
    reader.judging()?;
    reader.own_tests()?;
    reader.statement()?;
    Ok(reader.package)
}

impl<'a> Reader<'a> {
    /// A path of the package's, which may not lead out of it.
    fn path(&self, written: &str) -> Result<PathBuf> {
        ensure!(
            !written.starts_with('/') && !written.split('/').any(|part| part == ".."),
            "the path {} leads out of the package",
            quote(written)
        );
        Ok(self.root.join(written))
    }

    /// By a pattern such as `tests/%02d`.
    fn numbered(&self, set: Node, kind: &str, number: usize) -> Result<PathBuf> {
        let pattern = text_at(set, &format!("{kind}-path-pattern"))
            .with_context(|| format!("a testset has no {kind}-path-pattern"))?;
        let (start, (width, end)) = pattern
            .split_once('%')
            .and_then(|(start, rest)| Some((start, rest.split_once('d')?)))
            .with_context(|| format!("the pattern {} has no %d", quote(pattern)))?;
        self.path(&format!("{start}{number:00$}{end}", width.parse::<u8>().unwrap_or(0).into()))
    }

    fn source(&self, owner: Node) -> Result<Source> {
        let source = *all(owner, "source")
            .first()
            .with_context(|| format!("a <{}> has no source", owner.tag_name().name()))?;
        let written = source.attribute("path").unwrap_or_default();
        let program = Source::file(self.path(written)?)?.called(written);
        Ok(if matches!(source.attribute("type"), Some("python.2" | "python.pypy2")) {
            program.in_language("python2")
        } else {
            program
        })
    }

    fn sources(&self, path: &str) -> Result<Vec<Source>> {
        all(self.top, path).into_iter().map(|owner| self.source(owner)).collect()
    }

    fn programs(&mut self) -> Result<()> {
        for asset in all(self.top, "assets").iter().flat_map(Node::children).filter(Node::is_element) {
            let name = asset.tag_name().name();
            ensure!(
                ["checker", "interactor", "validator", "validators", "solutions"].contains(&name),
                unsupported(&format!("a <{name}>"))
            );
        }
        self.package.checkers = self.sources("assets/checker")?;
        self.package.interactor = self.sources("assets/interactor")?.pop();
        self.package.validators =
            [self.sources("assets/validators/validator")?, self.sources("assets/validator")?].concat();
        let mut solutions = all(self.top, "assets/solutions/solution");
        solutions.sort_by_key(|solution| solution.attribute("tag") != Some("main"));
        for solution in solutions {
            let (source, any) = (self.source(solution)?, &PackageVerdict::OF_RUNS);
            let rule = match solution.attribute("tag").unwrap_or_default() {
                _ if !all(solution, "extra-tags/extra-tag").is_empty() => {
                    self.package.unchecked.push(format!("the tags by group of {source}"));
                    VerdictRule::new(any, any)
                }
                "main" | "accepted" => VerdictRule::new(&[Accepted], any),
                "wrong-answer" | "presentation-error" => {
                    VerdictRule::new(&[Accepted, WrongAnswer], &[WrongAnswer])
                }
                "time-limit-exceeded" => VerdictRule::new(&[Accepted, TimeLimit], &[TimeLimit]),
                "time-limit-exceeded-or-accepted" => VerdictRule::new(&[Accepted, TimeLimit], any),
                "time-limit-exceeded-or-memory-limit-exceeded" => {
                    VerdictRule::new(&[Accepted, TimeLimit, RunTimeError], &[TimeLimit, RunTimeError])
                }
                "memory-limit-exceeded" => VerdictRule::new(&[Accepted, RunTimeError], &[RunTimeError]),
                "rejected" => VerdictRule::new(any, &any[1..]),
                "failed" | "do-not-run" => {
                    self.package.unchecked.push(source.to_string());
                    continue;
                }
                other => bail!(unsupported(&format!("the solution tag {}", quote(other)))),
            };
            let path = source.path().unwrap_or(self.root).to_owned();
            self.package.examples.push(ExampleSubmission::at(self.root, &path, source, vec![rule]));
        }
        let mut included = BTreeMap::<String, NamedFiles>::new();
        for file in all(self.top, "files/resources/file").into_iter().filter(|&file| {
            all(file, "assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"))
        }) {
            let (path, kinds) = (
                self.path(file.attribute("path").unwrap_or_default())?,
                file.attribute("for-types").unwrap_or_default(),
            );
            let language = [("cpp", "cpp"), ("c.", "c"), ("java", "java"), ("python", "python3")]
                .into_iter()
                .find(|(start, _)| kinds.starts_with(start));
            let Some((_, language)) = language else { continue };
            let name = if language == "python3" && extension_of(&path) == "py" {
                "main.py".into()
            } else {
                file_name(&path)
            };
            included.entry(language.into()).or_default().push((name, files::read(&path)?));
        }
        if !included.is_empty() {
            self.package.extra_files = ExtraFiles::new(included, Arc::default())
                .with_graders(self.top.attribute("short-name").unwrap_or("solution"));
        }
        Ok(())
    }

    fn judging(&mut self) -> Result<()> {
        let judging = *all(self.top, "judging").first().context("it has no <judging>")?;
        ensure!(
            judging.attribute("run-count").is_none_or(|count| count == "1"),
            unsupported("several runs on one test (run-count)")
        );
        let file = |key: &str| {
            judging
                .attribute(key)
                .filter(|name| !["", "stdin", "stdout"].contains(name) && self.package.interactor.is_none())
                .map(str::to_owned)
        };
        (self.package.settings.input_file, self.package.settings.output_file) =
            (file("input-file"), file("output-file"));
        let mut sets = all(judging, "testset");
        sets.sort_by_key(|set| set.attribute("name") == Some("tests"));
        let main = *sets.last().context("it has no <testset>")?;
        let limit = |name: &str| {
            text_at(main, name)
                .and_then(|text| text.parse::<u32>().ok())
                .map(u64::from)
                .filter(|&limit| limit > 0)
                .with_context(|| format!("<{name}> is missing, or is no number"))
        };
        self.package.settings.time_limit = Some(Duration::from_millis(limit("time-limit")?));
        self.package.settings.memory_limit = Some(limit("memory-limit")?.div_ceil(Limits::MIB));
        for set in sets {
            let first = self.package.tests.len();
            for (test, number) in all(set, "tests/test").into_iter().zip(1..) {
                let test = self.test(set, test, number).with_context(|| format!("test {number}"))?;
                self.package.tests.push(test);
            }
            self.package.scoring = self.scoring(set, &self.package.tests[first..])?;
        }
        Ok(())
    }

    fn test(&mut self, set: Node, node: Node, number: usize) -> Result<TestFiles> {
        let (input, answer) = (
            self.numbered(set, "input", number)?,
            Some(self.numbered(set, "answer", number)?).filter(|path| path.is_file()),
        );
        let recipe = node
            .attribute("cmd")
            .map(|command| self.recipe(command, node.attribute("from-file")))
            .transpose();
        // A full package has every test, and needs its generators only for new ones.
        let recipe = if input.is_file() {
            recipe.unwrap_or_default()
        } else {
            Some(recipe?.with_context(|| format!("{} is missing", relative(self.root, &input)))?)
        };
        self.package.recipes.extend(recipe.clone());
        let is_plain = answer.is_none() && self.package.interactor.is_none();
        let solution = self
            .package
            .examples
            .first()
            .filter(|main| is_plain && main.expectation.is_accepted())
            .map(|main| main.source.clone());
        Ok(TestFiles {
            name: relative(self.root, &input),
            shown: relative(self.root, &input),
            recipe: recipe.filter(|_| !input.is_file()),
            input,
            answer,
            solution,
            answer_kind: if self.package.interactor.is_some() {
                AnswerKind::Partial
            } else {
                AnswerKind::Supplied
            },
            sample: node.attribute("sample") == Some("true"),
            worth: points(node)?,
            validator_args: Some(validator_args(set.attribute("name"), node)),
            ..TestFiles::default()
        })
    }

    fn recipe(&self, command: &str, file: Option<&str>) -> Result<Recipe> {
        let mut words = shlex::split(command)
            .filter(|words| !words.is_empty())
            .with_context(|| format!("{} is no command", quote(command)))?;
        let name = words.remove(0);
        let is_called = |owner: &Node| {
            all(*owner, "source")
                .iter()
                .filter_map(|source| Path::new(source.attribute("path")?).file_stem())
                .any(|stem| stem == name.trim_end_matches(".exe"))
        };
        let owner = all(self.top, "files/executables/executable")
            .into_iter()
            .find(is_called)
            .with_context(|| format!("there is no generator {}", quote(&name)))?;
        Ok(Recipe {
            file: file.map(str::to_owned),
            ..Recipe::new(self.source(owner)?, words, Variation::ExtraArgument)
        })
    }

    fn scoring(&self, set: Node, tests: &[TestFiles]) -> Result<Option<Scoring>> {
        let (nodes, declared) = (all(set, "tests/test"), all(set, "groups/group"));
        let mut groups: Vec<TestGroup> = Vec::new();
        for name in nodes.iter().map(|node| node.attribute("group").unwrap_or("tests")) {
            if groups.iter().any(|group| group.name == name) {
                continue;
            }
            let members = nodes
                .iter()
                .zip(tests)
                .filter(|(node, _)| node.attribute("group").unwrap_or("tests") == name)
                .map(|(_, test)| test);
            let own = declared.iter().find(|group| group.attribute("name") == Some(name));
            let aggregation = match own.and_then(|group| group.attribute("points-policy")) {
                Some("complete-group") => Aggregation::PassFail,
                Some("each-test") | None => Aggregation::Sum,
                Some(other) => bail!(unsupported(&format!("the points policy {}", quote(other)))),
            };
            let requires = Vec::from_iter(
                own.iter()
                    .flat_map(|group| all(**group, "dependencies/dependency"))
                    .filter_map(|other| other.attribute("group"))
                    .map(str::to_owned),
            );
            ensure!(
                requires.iter().all(|other| groups.iter().any(|group| group.name == *other)),
                unsupported("a group that depends on a later one")
            );
            groups.push(TestGroup {
                requires,
                ..TestGroup::subtask(
                    name.into(),
                    members.clone().map(|test| test.name.clone()),
                    aggregation,
                    members.filter_map(|test| test.worth).sum(),
                )
            });
        }
        Ok(groups.iter().any(|group| group.max_score > Some(0.0)).then(|| Scoring::sum_of(groups)))
    }

    /// The tests of the validator and the checker.
    fn own_tests(&mut self) -> Result<()> {
        for set in
            [all(self.top, "assets/validators/validator/testset"), all(self.top, "assets/checker/testset")]
                .concat()
        {
            for (node, number) in all(set, "tests/test").into_iter().zip(1..) {
                let kind = match node.attribute("verdict").unwrap_or_default() {
                    "valid" => ValidatorTestKind::ValidInput,
                    "invalid" => ValidatorTestKind::InvalidInput,
                    "ok" => ValidatorTestKind::ValidOutput,
                    "wrong-answer" | "presentation-error" => ValidatorTestKind::InvalidOutput,
                    "crashed" | "failed" => ValidatorTestKind::FailingChecker,
                    other => bail!(unsupported(&format!("a test with the verdict {}", quote(other)))),
                };
                let (input, answer, output) = (
                    self.numbered(set, "input", number)?,
                    self.numbered(set, "answer", number).ok(),
                    self.numbered(set, "output", number).ok(),
                );
                let (name, validator_args) =
                    (relative(self.root, &input), Some(validator_args(node.attribute("testset"), node)));
                let test = TestFiles {
                    shown: name.clone(),
                    name,
                    input,
                    answer,
                    answer_kind: AnswerKind::Partial,
                    validator_args,
                    ..TestFiles::default()
                };
                self.package.validator_tests.push(ValidatorTest { kind, test, output, is_exact: false });
            }
        }
        Ok(())
    }

    /// In English if it can be.
    fn statement(&mut self) -> Result<()> {
        let Some(name) = all(self.top, "names/name")
            .into_iter()
            .min_by_key(|name| name.attribute("language") != Some("english"))
        else {
            return Ok(());
        };
        let title = name.attribute("value").unwrap_or_default();
        self.package.settings.name = Some(title.into());
        let folder =
            self.path(&format!("statement-sections/{}", name.attribute("language").unwrap_or_default()))?;
        let (sections, mut pictures): (NamedFiles, NamedFiles) = folder
            .is_dir()
            .then(|| files::read_files(&folder))
            .transpose()?
            .into_iter()
            .flatten()
            .partition(|(name, _)| name.ends_with(".tex") || name.starts_with("example."));
        let mut text = format!("\\problemname{{{title}}}\n").into_bytes();
        for (section, heading) in SECTIONS {
            let Some((_, body)) = sections.iter().find(|(name, _)| *name == format!("{section}.tex")) else {
                continue;
            };
            text.extend(
                if heading.is_empty() { "\n".into() } else { format!("\n\n\\section*{{{heading}}}\n") }
                    .bytes()
                    .chain(body.iter().copied().filter(|&byte| byte != b'\r')),
            );
        }
        pictures.extend((!sections.is_empty()).then(|| ("problem.en.tex".into(), text)));
        self.package.statement = pictures;
        Ok(())
    }
}

fn validator_args(set: Option<&str>, test: Node) -> Arc<Arguments> {
    let flags = [("--testset", set), ("--group", test.attribute("group"))];
    Arguments::shared(
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag, value.filter(|value| !value.is_empty())?]))
            .flatten(),
    )
}
