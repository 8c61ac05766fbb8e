//! A precompiled `<bits/stdc++.h>`, which is most of the work of compiling a typical solution.
//!
//! Making it takes as long as several compilations, so it is made only once that many have gone
//! without it. A first run never waits for it, and a class or an afternoon of edits soon gains.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use memchr::memmem;

use crate::error::Result;
use crate::exec::Launch;
use crate::program::context::BuildContext;
use crate::program::gather::SourceFiles;
use crate::program::language::Language;
use crate::program::{cache, lexer};

const HEADER: &str = "bits/stdc++.h";
const USES_THAT_PAY_FOR_IT: u64 = 6;

/// GCC instantiates the templates that `<filesystem>` and `<future>` use anew for every source, which is a quarter
/// of the work that a precompiled header leaves. These are their guards, and a part of each name that they declare.
const SLOW_HEADERS: &str = "#define _GLIBCXX_FILESYSTEM 1\n#define _GLIBCXX_FUTURE 1\n";
const THEIR_NAMES: [&str; 6] = ["filesystem", "future", "promise", "packaged_task", "async", "launch"];

/// Whether the header is the very first thing in a source, so that no macro or pragma bears on it.
pub fn suits(code: &[u8]) -> bool {
    let tokens = lexer::tokens(code, &Language::Cpp);
    let start: String = tokens.iter().take(12).map(|token| token.text).collect();
    start.starts_with(&format!("#include<{HEADER}>"))
}

/// What is precompiled for a program. It lacks the slow headers only where that can make no difference: all of the
/// program's code is in sight, and it neither has nor can paste together one of their names.
pub fn source(bundle: &SourceFiles) -> Vec<u8> {
    let has = |part: &&str| memmem::find(bundle.code(), part.as_bytes()).is_some();
    let is_in_sight = bundle.files.len() == 1 && memmem::find_iter(bundle.code(), "include").count() == 1;
    let may_need_all = !is_in_sight || THEIR_NAMES.iter().chain(&["##"]).any(has);
    format!("{}#include <{HEADER}>\n", if may_need_all { "" } else { SLOW_HEADERS }).into_bytes()
}

/// The folder to search for headers first, if there is one for this source, this compiler and these flags.
pub fn folder(
    source: Vec<u8>,
    compiler: &Launch,
    identity: &str,
    context: &mut BuildContext,
) -> Result<Option<PathBuf>> {
    let key = format!("precompiled {} {identity} {:?}", blake3::hash(&source), compiler.args);
    let cache = context.cache;
    if let Some(entry) = cache.find::<bool>(&key) {
        return Ok(entry.outcome.then_some(entry.folder));
    }
    // Only one of several threads gets the count that sets it to work; the rest go on without.
    let uses = cache.totals(&format!("header-{}", blake3::hash(key.as_bytes())));
    if !cache.expects_many.swap(false, Ordering::Relaxed)
        && uses % (4 * USES_THAT_PAY_FOR_IT) != USES_THAT_PAY_FOR_IT
    {
        return Ok(None);
    }
    let made = cache.store(&key, |out| {
        // The compiler reads this where the precompiled form does not fit, as at a second inclusion.
        cache::write(&out.join(HEADER), format!("#include_next <{HEADER}>\n").as_bytes())?;
        let source = BTreeMap::from([("all.h".to_owned(), source)]);
        let mut launch = compiler.clone();
        launch.args.extend(["-x", "c++-header", "all.h", "-o"].map(Into::into));
        launch.args.push(out.join(format!("{HEADER}.gch")).into());
        Ok(context.compile(launch, &source, out)?.succeeded())
    });
    match made {
        Ok(entry) => Ok(entry.outcome.then_some(entry.folder)),
        Err(error) if error.is_stopped() => Err(error),
        Err(_) => Ok(None),
    }
}
