//! Confinement with all that this kernel has, and with parts of it left out.

use super::bpf::{self, CallRule};
use super::*;
use crate::exec::probe::{ensure_all_protections, try_all};

fn held(protections: &[Protection]) -> Vec<&str> {
    protections.iter().filter(|protection| protection.held).map(|protection| protection.name).collect()
}

#[test]
fn trials_find_what_the_kernels_features_promise() {
    let found = KernelFeatures::find();
    for features in [
        found,
        KernelFeatures { landlock: 0, ..found },
        KernelFeatures { landlock: found.landlock.min(1), ..found },
    ] {
        let sandbox = Sandbox::with_features(SandboxMode::Auto, features).unwrap();
        assert_eq!(held(&try_all(&sandbox).unwrap()), held(sandbox.protections()), "{features:?}");
    }
}

#[test]
fn every_trial_gets_through_without_confinement() {
    let sandbox = Sandbox::new(SandboxMode::Off).unwrap();
    assert_eq!(held(&try_all(&sandbox).unwrap()), [""; 0]);
}

#[test]
fn strict_mode_names_what_is_missing() {
    let error = ensure_all_protections(
        &Sandbox::with_features(
            SandboxMode::Strict,
            KernelFeatures { landlock: 0, ..KernelFeatures::find() },
        )
        .unwrap(),
    )
    .unwrap_err();
    assert!(error.to_string().contains("(reading, writing, "), "{error}");
}

/// What the filter returns for a call, as the kernel would work it out.
fn interpret(filter: &[Instruction], arch: u32, call: u32, argument: u32) -> u32 {
    let (mut at, mut value) = (0, 0);
    loop {
        let word = filter[at].0;
        let (code, skip, constant) = (word as u16 as u32, (word >> 16) as u8 as usize, (word >> 32) as u32);
        at += 1;
        match (code & 7, code & 0xf0) {
            (libc::BPF_LD, _) => value = [call, arch].get(constant as usize / 4).copied().unwrap_or(argument),
            (libc::BPF_ALU, _) => value &= constant,
            (libc::BPF_JMP, libc::BPF_JA) => at += constant as usize,
            (libc::BPF_JMP, libc::BPF_JEQ) => at += skip * usize::from(value == constant),
            (libc::BPF_JMP, _) => at += skip * usize::from(value >= constant),
            _ => return constant,
        }
    }
}

#[test]
fn a_compiled_filter_gives_each_call_its_own_rule() {
    let (listed, foreign) = (|call: u32| call % 7 < 4, 4000);
    let rule = |call| CallRule::if_masked(1, 6, &[2, 4], CallRule::Fail(call as i32 / 2), CallRule::Allow);
    let rules = (0..400).rev().filter(|&call| listed(call)).map(|call| (call.into(), rule(call)));
    let filter = bpf::compile(rules.collect(), &CallRule::Ask, &CallRule::Fail(foreign as i32));
    for call in 0..500 {
        let verdicts = [3, 4, 6].map(|argument| interpret(&filter, bpf::NATIVE_ARCH, call, argument));
        let failed = libc::SECCOMP_RET_ERRNO | (call / 2);
        if listed(call) && call < 400 {
            assert_eq!(verdicts, [failed, failed, libc::SECCOMP_RET_ALLOW]);
        } else {
            assert_eq!(verdicts, [libc::SECCOMP_RET_USER_NOTIF; 3]);
        }
        assert_eq!(interpret(&filter, 3, call, 0), libc::SECCOMP_RET_ERRNO | foreign);
        assert_eq!(
            interpret(&filter, bpf::NATIVE_ARCH, call | 1 << 30, 0),
            libc::SECCOMP_RET_ERRNO | foreign
        );
    }
}

#[test]
fn where_landlock_cannot_keep_signals_in_the_filter_does() {
    let filter = calls::filter(ChildPolicy::Unscoped, MetadataPolicy::Refuse);
    let kill = |target| interpret(&filter, bpf::NATIVE_ARCH, libc::SYS_kill as u32, target);
    let refused = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
    assert_eq!([bpf::OWN_PID, 1234, u32::MAX].map(kill), [libc::SECCOMP_RET_ALLOW, refused, refused]);
}
