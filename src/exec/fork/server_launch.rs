//! How the server gets into each kind of program, and which programs it must stay out of.

use std::fs::File;

use object::elf::{DT_NEEDED, PT_INTERP, SHT_PREINIT_ARRAY};
use object::read::elf::{Dyn, FileHeader, ProgramHeader, SectionHeader};
use object::{LittleEndian, ReadCache};

use crate::exec::run::{Launch, Start};

const PYTHON_SERVER: &str = include_str!("../native/server.py");

/// Libraries whose constructors do the same on every start, and so may run once for all runs.
#[rustfmt::skip]
const STEADY_LIBRARIES: &[&str] = &[
    "ld-linux", "libc.so", "libm.so", "libmvec.so", "libdl.so", "librt.so", "libutil.so", "libpthread.so",
    "libgcc_s.so", "libatomic.so", "libquadmath.so", "libstdc++.so", "libc++.so", "libc++abi.so", "libunwind.so",
];

/// How a server gives each run a fresh process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reuse {
    Fork,
    /// By putting its own memory back: see native/rewind.h.
    Rewind,
}

/// The launch that starts a program as its own server.
pub struct ServerLaunch {
    pub launch: Launch,
    pub needs_library: bool,
}

impl ServerLaunch {
    /// `None` if a server could not start, or would run some of the program's code once for all runs.
    pub fn of(launch: &Launch, own_arguments: usize, reuse: Reuse) -> Option<Self> {
        if launch.env.iter().any(|(name, _)| name == "LD_PRELOAD") {
            return None;
        }
        let elf = Elf::read(launch)?;
        let mut served = launch.clone();
        let marker = match &launch.start {
            Start::Python { preload } if elf.is_dynamic => {
                let script = served.args.pop()?;
                served.args.extend(["-c".into(), PYTHON_SERVER.into(), preload.join(" ").into(), script]);
                "COUNTERCASE_PYTHON"
            }
            Start::Linked if !elf.is_dynamic && elf.early_hooks == 1 => "COUNTERCASE_LINKED",
            // In a dynamic program, the linked server would fork before the libraries are ready.
            Start::Linked if elf.can_be_preloaded(1) => "COUNTERCASE_PRELOADED",
            Start::Preloaded if elf.can_be_preloaded(0) => "COUNTERCASE_PRELOADED",
            _ => return None,
        };
        served.env.push((marker.into(), own_arguments.to_string().into()));
        served.env.extend((reuse == Reuse::Rewind).then(|| ("COUNTERCASE_REWOUND".into(), "1".into())));
        if elf.is_dynamic {
            // Or else each child would look up every function that it calls.
            served.env.push(("LD_BIND_NOW".into(), "1".into()));
        }
        Some(Self { launch: served, needs_library: elf.is_dynamic })
    }
}

/// What an executable does before its constructors.
struct Elf {
    is_dynamic: bool,
    has_only_steady_libraries: bool,
    /// Entries in `.preinit_array`, where the linked server is one.
    early_hooks: u64,
}

impl Elf {
    fn read(launch: &Launch) -> Option<Self> {
        let data = &ReadCache::new(File::open(&launch.executable).ok()?);
        let header = object::elf::FileHeader64::<LittleEndian>::parse(data).ok()?;
        let endian = header.endian().ok()?;
        let sections = header.sections(endian, data).ok().filter(|sections| !sections.is_empty())?;
        let mut has_only_steady_libraries = true;
        if let Some((entries, strings)) = sections.dynamic(endian, data).ok()? {
            let strings = sections.strings(endian, data, strings).ok()?;
            for entry in entries.iter().filter(|entry| entry.tag(endian) == DT_NEEDED) {
                let name = entry.string(endian, strings).ok()?;
                has_only_steady_libraries &=
                    STEADY_LIBRARIES.iter().any(|known| name.starts_with(known.as_bytes()));
            }
        }
        let segments = header.program_headers(endian, data).ok()?;
        let hooks = sections.iter().filter(|section| section.sh_type(endian) == SHT_PREINIT_ARRAY);
        Some(Self {
            is_dynamic: segments.iter().any(|segment| segment.p_type(endian) == PT_INTERP),
            has_only_steady_libraries,
            early_hooks: hooks.map(|section| section.sh_size(endian) / 8).fold(0, u64::saturating_add),
        })
    }

    fn can_be_preloaded(&self, own_hooks: u64) -> bool {
        self.is_dynamic && self.has_only_steady_libraries && self.early_hooks == own_hooks
    }
}
