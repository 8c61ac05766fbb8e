//! Turns rules about system calls into a seccomp filter.

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};

/// The launcher puts the program's process id, and minus that id, in place of these.
pub const OWN_PID: u32 = 0x7fff_fff1;
pub const OWN_GROUP: u32 = 0x7fff_fff2;

#[cfg(target_arch = "x86_64")]
pub const NATIVE_ARCH: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
pub const NATIVE_ARCH: u32 = 0xc000_00b7;

/// Call numbers from here up belong to the x32 ABI.
const FIRST_FOREIGN_CALL: u32 = 0x4000_0000;

/// Offsets in the kernel's `seccomp_data`.
const NUMBER: u32 = 0;
const ARCH: u32 = 4;
const ARGUMENTS: u32 = 16;

/// What becomes of a call.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CallRule {
    Allow,
    /// Fail with this error number. With 0, do nothing and succeed.
    Fail(i32),
    /// Wait for the judge's word.
    Ask,
    /// Whether the low half of an argument, masked, is one of `values` chooses between two rules.
    Choose {
        argument: u32,
        mask: u32,
        values: Vec<u32>,
        yes: Box<CallRule>,
        no: Box<CallRule>,
    },
}

impl CallRule {
    pub fn if_among(argument: u32, values: &[u32], yes: Self, no: Self) -> Self {
        Self::if_masked(argument, u32::MAX, values, yes, no)
    }

    pub fn if_masked(argument: u32, mask: u32, values: &[u32], yes: Self, no: Self) -> Self {
        Self::Choose { argument, mask, values: values.to_vec(), yes: yes.into(), no: no.into() }
    }

    fn compile(&self) -> Vec<Instruction> {
        let verdict = |action| vec![Instruction::new(BPF_RET | BPF_K, action)];
        match self {
            Self::Allow => verdict(libc::SECCOMP_RET_ALLOW),
            Self::Fail(error) => verdict(libc::SECCOMP_RET_ERRNO | *error as u32),
            Self::Ask => verdict(libc::SECCOMP_RET_USER_NOTIF),
            Self::Choose { argument, mask, values, yes, no } => {
                let no = no.compile();
                let mut code = vec![load(ARGUMENTS + 8 * argument)];
                code.push(Instruction::new(BPF_ALU | BPF_AND | BPF_K, *mask));
                for (index, &value) in values.iter().enumerate() {
                    code.push(skip_if(BPF_JEQ, value, values.len() - index - 1 + no.len()));
                }
                [code, no, yes.compile()].concat()
            }
        }
    }
}

/// One instruction, laid out as the kernel's `sock_filter`.
#[derive(Debug, Clone, Copy)]
pub struct Instruction(pub u64);

impl Instruction {
    fn new(code: u32, constant: u32) -> Self {
        Self(u64::from(code) | u64::from(constant) << 32)
    }
}

fn load(offset: u32) -> Instruction {
    Instruction::new(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn skip_if(comparison: u32, constant: u32, instructions: usize) -> Instruction {
    let skipped = u8::try_from(instructions).expect("no rule is that long");
    Instruction(Instruction::new(BPF_JMP | comparison | BPF_K, constant).0 | u64::from(skipped) << 16)
}

/// Calls without a rule get `otherwise`. Those of another ABI, whose numbers mean other things, get `foreign`.
pub fn compile(
    mut rules: Vec<(libc::c_long, CallRule)>,
    otherwise: &CallRule,
    foreign: &CallRule,
) -> Vec<Instruction> {
    rules.sort_by_key(|rule| rule.0);
    let mut spans = vec![(0, otherwise)];
    for (number, rule) in &rules {
        let number = *number as u32;
        spans.pop_if(|span| span.0 == number);
        spans.extend([(number, rule), (number + 1, otherwise)]);
    }
    spans.push((FIRST_FOREIGN_CALL, foreign));
    spans.dedup_by_key(|span| span.1);
    let foreign = foreign.compile();
    let check_arch = vec![load(ARCH), skip_if(BPF_JEQ, NATIVE_ARCH, foreign.len())];
    [check_arch, foreign, vec![load(NUMBER)], search(&spans)].concat()
}

/// A binary search over spans of call numbers, each given by its first. The kernel runs a new filter on
/// every call number to fill its cache, so a plain list would slow each start.
fn search(spans: &[(u32, &CallRule)]) -> Vec<Instruction> {
    if let [(_, rule)] = spans {
        return rule.compile();
    }
    let (low, high) = spans.split_at(spans.len() / 2);
    let (pivot, low, high) = (high[0].0, search(low), search(high));
    let branch = if low.len() <= usize::from(u8::MAX) {
        vec![skip_if(BPF_JGE, pivot, low.len())]
    } else {
        let jump = |instructions| Instruction::new(BPF_JMP | BPF_JA, instructions);
        vec![skip_if(BPF_JGE, pivot, 1), jump(1), jump(low.len() as u32)]
    };
    [branch, low, high].concat()
}
