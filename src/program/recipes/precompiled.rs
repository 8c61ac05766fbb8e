//! A precompiled `<bits/stdc++.h>`, which is most of the work of compiling a typical solution.
//!
//! Making it takes as long as several compilations, so it is made only once that many have gone
//! without it. A first run never waits for it, and a class or an afternoon of edits soon gains.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use crate::error::Result;
use crate::exec::Launch;
use crate::program::context::BuildContext;
use crate::program::language::Language;
use crate::program::{cache, lexer};

const HEADER: &str = "bits/stdc++.h";
const USES_THAT_PAY_FOR_IT: u64 = 6;

/// Whether the header is the very first thing in a source, so that no macro or pragma bears on it.
pub fn suits(code: &[u8]) -> bool {
    let tokens = lexer::tokens(code, &Language::Cpp);
    let start: String = tokens.iter().take(12).map(|token| token.text).collect();
    start.starts_with(&format!("#include<{HEADER}>"))
}

/// What is precompiled.
pub fn source() -> Vec<u8> {
    format!("#include <{HEADER}>\n").into_bytes()
}

/// The folder to search for headers first, if there is one for this compiler and these flags.
pub fn folder(compiler: &Launch, identity: &str, context: &mut BuildContext) -> Result<Option<PathBuf>> {
    let key = format!("precompiled {identity} {:?}", compiler.args);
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
        let source = BTreeMap::from([("all.h".to_owned(), source())]);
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
