//! From a source, an executable or a command to something that runs: languages, compiling, the build cache.
