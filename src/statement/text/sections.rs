//! A statement's parts: the story, the input, the output and the samples.

use super::{code_names, copied, markup};
use crate::statement::pattern::{pattern, rewritten};

/// No section that is read closely is longer, and no sentence.
const MAX_SECTION: usize = 20_000;
const MAX_SENTENCE: usize = 1_500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Story,
    Input,
    Constraints,
    Output,
    Scoring,
    /// The function to write, and what its grader reads.
    Grader,
    SampleInput,
    /// Sample outputs and notes.
    AfterSamples,
}

#[derive(Debug, Default)]
pub struct Sections {
    /// These are sentences.
    pub story: Vec<String>,
    pub input: Vec<String>,
    pub constraints: Vec<String>,
    pub output: Vec<String>,
    pub scoring: Vec<String>,
    /// The lines of each block that shows the layout, as AtCoder has.
    pub blocks: Vec<Vec<String>>,
    pub samples: Vec<String>,
}

fn part_of(line: &str, now: Part, has_input: bool) -> Option<Part> {
    let title = line.trim().trim_matches(['#', '*', '_', ':', ' ', '=', '-']).to_lowercase();
    let title = title.trim_end_matches("copy").trim();
    let is_in_samples = matches!(now, Part::SampleInput | Part::AfterSamples);
    let sample_input = pattern!(r"^((sample|example) input|input (example|sample))( ?#?\d+)?$");
    let after_samples = pattern!(
        r"^((sample|example) output|output (for|example|sample).*|examples?|samples?|notes?|explanation)"
        r"( ?#?\d+)?$"
    );
    let is_input =
        pattern!(r"^(the )?inputs?( file| data)?( format| specification| description)?( \(.*\))?$")
            .is_match(title);
    let is_output =
        pattern!(r"^(the )?outputs?( file| data)?( format| specification| description)?( \(.*\))?$")
            .is_match(title);
    let is_heading = line.starts_with("# ") && title.len() > 3 && title.contains(char::is_alphabetic);
    let is_grader = pattern!(r"^(implementation( details)?|(how )?(the )?(\w+ )?grader( works| details)?)$");
    Some(match title {
        _ if title.len() > 90 => return None,
        // Before any sample, notes go on about the problem.
        "note" | "notes" if now == Part::Constraints => Part::Story,
        _ if sample_input.is_match(title) || is_input && has_input && is_in_samples => Part::SampleInput,
        _ if after_samples.is_match(title) || is_output && is_in_samples => Part::AfterSamples,
        _ if is_input => Part::Input,
        _ if is_output => Part::Output,
        "constraint" | "limits" | "input constraints" | "restrictions" => Part::Constraints,
        _ if pattern!(r"^(constraints|assumptions|limitations)( and \w+)?$").is_match(title) => {
            Part::Constraints
        }
        _ if is_grader.is_match(title) => Part::Grader,
        "scoring" | "subtasks" | "partial score" | "partial scores" | "points" | "grading" => Part::Scoring,
        _ if is_heading && now == Part::SampleInput => Part::AfterSamples,
        _ => return None,
    })
}

impl Sections {
    pub fn of(text: &str) -> Self {
        let (mut texts, mut samples, mut now) =
            ([const { String::new() }; 6], Vec::<String>::new(), Part::Story);
        for line in markup::lines(text).lines() {
            // "Input: two integers" and "Constraints: 1 <= n" start their parts too.
            let inline =
                line.split_once(':').filter(|(title, rest)| !rest.trim().is_empty() && title.len() < 20);
            let titled = |title| part_of(title, now, !texts[1].is_empty());
            let (part, line) = titled(line)
                .map(|part| (Some(part), ""))
                .or(inline.and_then(|(title, rest)| Some((Some(titled(title)?), rest))))
                .unwrap_or((None, line));
            samples.extend((part == Some(Part::SampleInput)).then(String::new));
            now = part.unwrap_or(now);
            let text = if now == Part::SampleInput {
                samples.last_mut()
            } else {
                texts.get_mut(now as usize).filter(|text| text.len() < MAX_SECTION)
            };
            text.into_iter().for_each(|text| {
                *text += &format!("{}\n", line[..line.floor_char_boundary(MAX_SECTION)].trim_end())
            });
        }
        let has_repeats = copied::has_repeats(&texts[1..3].concat());
        let texts =
            texts.map(|text| markup::plain(&if has_repeats { copied::once_each(&text) } else { text }));
        let [story, mut input, constraints, output, scoring, grader] = code_names::unquoted(texts);
        if input.trim().is_empty() {
            input = read_by(&grader);
        }
        // The input and its bounds lost their scripts together, or not at all.
        let both = [input, constraints].join("\0");
        let restored = if markup::is_marked_up(text) { both } else { copied::with_scripts(&both) };
        let (input, constraints) = restored.split_once('\0').unwrap_or_default();
        let (first, input) = split_block(input);
        let (second, input) = if first.is_empty() { (Vec::new(), input) } else { split_block(&input) };
        let sample = |text: &String| {
            Some(text.trim_matches('\n').trim_start_matches("Copy\n").to_owned() + "\n")
                .filter(|text| text.len() > 1)
        };
        Self {
            story: sentences(&format!("{story}\n{grader}"), false),
            input: sentences(&input, false),
            constraints: sentences(constraints, true),
            output: sentences(&output, false),
            scoring: sentences(&scoring, true),
            blocks: [first, second].into_iter().filter(|block| !block.is_empty()).collect(),
            samples: samples.iter().filter_map(sample).collect(),
        }
    }

    /// Those about the input, and then the story.
    pub fn rules_and_story(&self) -> impl Iterator<Item = &String> {
        self.rules().chain(&self.story)
    }

    /// Those about the input.
    pub fn rules(&self) -> impl Iterator<Item = &String> {
        self.input.iter().chain(&self.constraints)
    }
}

/// The part of a grader's description that tells what it reads.
fn read_by(grader: &str) -> String {
    let start = pattern!(r"(?i)(\binput|\breads\b)[^\n]*(:|format\.)\s*\n").find(grader);
    let start = start.or(pattern!(r"(?i)[^.\n]*\bfirst line\b").find(grader));
    let Some(start) = start else { return String::new() };
    let rest = &grader[if start.as_str().ends_with('\n') { start.end() } else { start.start() }..];
    let is_about_output =
        |line: &&str| pattern!(r"(?i)\b(outputs?|outputfile|prints?|writes?)\b").is_match(line);
    let mut lines = rest.lines();
    Vec::from_iter(lines.next().into_iter().chain(lines.take_while(|it| !is_about_output(it)))).join("\n")
}

/// The first stretch of lines that hold nothing but names, and the other lines.
fn split_block(input: &str) -> (Vec<String>, String) {
    let is_names = |line: &str| {
        let words = pattern!(r"_\{[^}]*\}|[A-Za-z]+_\w+").replace_all(line, "");
        // A longer name is one if the sentences use it too.
        let is_used = |word: regex_lite::Match| input.matches(word.as_str()).count() > 1;
        let is_prose = pattern!(
            r"(?i)\b(the|of|is|are|and|in|to|with|for|by|each|where|if|then|input|lines?)\b|[a-z][.:,]"
        );
        let mut long = pattern!(r"[A-Za-z]*[a-z]{3}\w*").find_iter(&words).peekable();
        line.len() < 200
            && (long.peek().is_none() || !is_prose.is_match(&words) && long.all(is_used))
            && !pattern!(r"[<>=]|\b(a|an|of|is|in) [a-z]{2}\b|^ ?[(),*]|^ ?\d( |$)").is_match(&words)
    };
    // A line of a block may have a note, or be one that gives its name.
    let input = &rewritten!(
        input,
        r"(?m)^ *(\w) \((?:the )?number of [a-z ]*\) *$|^ *(?:the )?number of [a-z ]*\(= ?(\w)\) *$" => "$1$2",
    );
    let lines = Vec::from_iter(input.lines());
    let is_announced = |at: usize| {
        lines[..at]
            .iter()
            .rfind(|line| !line.trim().is_empty())
            .is_none_or(|line| pattern!(r"([:.]|format|input is)\s*$").is_match(line))
    };
    let Some(start) =
        (0..lines.len()).find(|&at| !lines[at].trim().is_empty() && is_names(lines[at]) && is_announced(at))
    else {
        return (Vec::new(), input.into());
    };
    let end = start + lines[start..].iter().take_while(|line| is_names(line)).count();
    let block = lines[start..end].iter().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty());
    (block.collect(), [&lines[..start], &lines[end..]].concat().join("\n"))
}

/// In a list each line stands alone, and in prose a line may break anywhere.
fn sentences(text: &str, is_list: bool) -> Vec<String> {
    let mut paragraphs: Vec<String> = vec![String::new()];
    let mut is_subtask = false;
    for line in text.lines().map(str::trim) {
        let item = ["* ", "- ", "• ", "+ "].into_iter().find_map(|bullet| line.strip_prefix(bullet));
        // The items under "The limits for 20 points are:".
        if item.is_none() && !line.is_empty() {
            is_subtask = pattern!(r"\d+ points[^.]*:$").is_match(line);
        }
        if let Some(item) = item.filter(|_| is_subtask) {
            paragraphs.push(format!("Subtask: {item}"));
            continue;
        }
        let last = paragraphs.len() - 1;
        let goes_on = !is_list
            || line.starts_with([')', ',', '.', '('])
            || pattern!(r"^[a-z]{2,} [a-z]").is_match(line);
        let is_own_formula = pattern!(r"^-?\d[\d^*]* ?<|^\w\^2[^<>=]*[<>]").is_match(line)
            && pattern!(r"\d$|<=? ?[a-z]{1,2}$").is_match(&paragraphs[last])
            || pattern!(r"^\d( +[A-Za-z](_\w)?)*$").is_match(line);
        match item {
            None if !line.is_empty() && goes_on && !is_own_formula => paragraphs[last] += &format!(" {line}"),
            _ => paragraphs.push(item.unwrap_or(line).into()),
        }
    }
    let split = |paragraph: &String| {
        // Every sentence of a subtask holds for that alone.
        if pattern!(r"(?i)^\W*((sub ?task|(test )?group) ?[\d:]|[\d. ]*[(\[]\d+ points)").is_match(paragraph)
        {
            return vec![paragraph[..paragraph.floor_char_boundary(MAX_SENTENCE)].trim().to_owned()];
        }
        let marked = rewritten!(
            paragraph,
            r#"([^.][.!]["')]?) ?([A-Z][a-z ])"# => "$1\n$2",
            r"([a-z]{2}\.) ([A-Z]{2})" => "$1\n$2",
            // A sentence may start with a name.
            r"([\w)]\.) ([A-Za-z](_\S+)?( and [A-Za-z]\S*)?( \([^()]*\))? "
            r"(is|are|denotes?|represents?|means?) )" => "$1\n$2",
        );
        Vec::from_iter(
            marked
                .lines()
                .map(|sentence| sentence[..sentence.floor_char_boundary(MAX_SENTENCE)].trim().to_owned()),
        )
    };
    paragraphs.iter().flat_map(split).filter(|sentence| !sentence.is_empty()).collect()
}
