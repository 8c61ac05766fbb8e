//! The lines of source that the basic blocks of a traced build stand for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use object::{Object, ObjectSection, ObjectSymbol};

use super::builder::Builder;
use super::language::Language;
use super::runnable::Program;
use crate::error::{Context, Result};
use crate::exec::{Executor, Limits, RunRequest};
use crate::files;

/// The code of a block is looked up every so many bytes, and for no more than so many.
const STRIDE: usize = 5;
const LONGEST_BLOCK: u64 = 600;
/// Blocks that may be a library's are looked up to this number.
const MOST_BLOCKS: usize = 30_000;

/// For each block, its lines in the main source, the one that it starts on first.
#[derive(Debug, Default)]
pub struct BlockMap(BTreeMap<u32, Vec<u32>>);

impl BlockMap {
    /// Empty where `addr2line` is missing.
    pub fn of(traced: &Program, builder: &Builder, executor: &mut Executor) -> Result<Self> {
        let map = match traced.script() {
            Some(script) => Self::of_script(script),
            None => Self::of_executable(traced, builder, executor),
        };
        map.or_else(|error| if error.is_stopped() { Err(error) } else { Ok(Self::default()) })
    }

    fn of_script(script: &Path) -> Result<Self> {
        let listing = files::read(script.with_added_extension("blocks"))?;
        let blocks = Vec::from_iter(
            String::from_utf8_lossy(&listing).split(' ').filter_map(|block| block.parse::<u32>().ok()),
        );
        Ok(Self(blocks.into_iter().map(|block| (block, vec![block >> 8])).collect()))
    }

    fn of_executable(traced: &Program, builder: &Builder, executor: &mut Executor) -> Result<Self> {
        let path = traced.executable();
        let (base, starts) = block_starts(&files::read(path)?).context("it has no symbols")?;
        let look_up = |addresses: &[u64], executor: &mut Executor| {
            let mut launch = builder.tools().named("addr2line", &Language::C)?.launch(["-a", "-i", "-e"]);
            launch.args.push(path.into());
            launch.readable.push(path.into());
            let stdin = String::from_iter(addresses.iter().map(|address| format!("{address:x}\n")));
            let limits = Limits {
                memory_bytes: 2048 * Limits::MIB,
                output_bytes: 256 * Limits::MIB,
                ..Limits::default()
            };
            let run = executor
                .run(&launch, &RunRequest { stdin: stdin.as_bytes(), limits, ..RunRequest::default() })?;
            Result::<_>::Ok(own_lines(&String::from_utf8_lossy(&run.stdout), &traced.main_source.name))
        };
        // A block starts with its call of the hook, which ends just before the address that the hook sees.
        let firsts = look_up(&Vec::from_iter(starts.iter().map(|start| start - 1)), executor)?;
        let (mut map, mut samples) = (BTreeMap::new(), Vec::new());
        for (at, (&start, first)) in starts.iter().zip(firsts).enumerate().filter(|block| block.1.1.is_some())
        {
            let end = starts.get(at + 1).map_or(u64::MAX, |next| next - 5).min(start + LONGEST_BLOCK);
            map.insert((start - base) as u32, Vec::from_iter(first));
            samples.extend((start..end).step_by(STRIDE).map(|address| ((start - base) as u32, address)));
        }
        let lines = look_up(&Vec::from_iter(samples.iter().map(|sample| sample.1)), executor)?;
        for ((block, _), line) in samples.into_iter().zip(lines) {
            let known = map.entry(block).or_default();
            known.extend(line.filter(|line| !known.contains(line)));
        }
        Ok(Self(map))
    }

    pub fn line_of(&self, block: u32) -> Option<u32> {
        self.0.get(&block)?.first().copied()
    }

    /// The lines that these blocks run.
    pub fn lines(&self, blocks: impl IntoIterator<Item = u32>) -> BTreeSet<u32> {
        blocks.into_iter().filter_map(|block| self.0.get(&block)).flatten().copied().collect()
    }

    /// The lines on which a block starts, and that are more than a bracket in `code`.
    pub fn all_lines(&self, code: &[u8]) -> BTreeSet<u32> {
        let texts = Vec::from_iter(code.split(|&byte| byte == b'\n'));
        let has_words = |line: &u32| {
            texts
                .get((*line as usize).wrapping_sub(1))
                .is_some_and(|text| text.iter().any(u8::is_ascii_alphanumeric))
        };
        self.0.values().filter_map(|lines| lines.first().copied()).filter(has_words).collect()
    }
}

/// Where the program is loaded, and the address after each call of the hook.
fn block_starts(elf: &[u8]) -> Option<(u64, Vec<u64>)> {
    let file = object::read::elf::ElfFile64::<object::LittleEndian>::parse(elf).ok()?;
    let address =
        |name: &str| file.symbols().find(|symbol| symbol.name() == Ok(name)).map(|symbol| symbol.address());
    let (hook, text) = (address("__sanitizer_cov_trace_pc")?, file.section_by_name(".text")?);
    let start = |(at, code): (usize, &[u8])| {
        let (here, word) = (text.address() + at as u64, i32::from_le_bytes(*code.last_chunk()?));
        let (after, jump) = match cfg!(target_arch = "x86_64") {
            true => (here + 5, (code[0] == 0xe8).then_some(word)?),
            false => {
                (here + 5, (here % 4 == 3 && word as u32 >> 26 == 0x25).then_some((word << 6 >> 4) - 4)?)
            }
        };
        (after.checked_add_signed(jump.into()) == Some(hook)).then_some(after)
    };
    let starts = text.data().ok()?.windows(5).enumerate().filter_map(start);
    Some((address("__executable_start")?, starts.take(MOST_BLOCKS).collect()))
}

/// For each address in the output of `addr2line -a -i`, the innermost line that lies in `file`.
fn own_lines(output: &str, file: &str) -> Vec<Option<u32>> {
    let mut lines: Vec<Option<u32>> = Vec::new();
    for text in output.lines() {
        let place = text.split(" (discriminator").next().and_then(|place| place.rsplit_once(':'));
        match (place, lines.last_mut()) {
            _ if text.starts_with("0x") => lines.push(None),
            (Some((path, line)), Some(found @ None)) if Path::new(path).ends_with(file) => {
                *found = line.parse().ok().filter(|&line| line > 0)
            }
            _ => {}
        }
    }
    lines
}
