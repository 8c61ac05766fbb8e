//! Keeping many tests without holding them all in memory.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex};

use super::test::Test;
use crate::error::{Context, Result};
use crate::pool::lock;

/// Texts beyond this many bytes go to a temporary file.
const IN_MEMORY: usize = 32 << 20;

/// Holds each distinct text once.
#[derive(Debug, Clone, Default)]
pub struct Store(Arc<Mutex<Texts>>);

#[derive(Debug, Default)]
struct Texts {
    places: HashMap<blake3::Hash, Place>,
    in_memory: usize,
    file: Option<File>,
    shared: HashSet<Arc<str>>,
}

#[derive(Debug, Clone)]
enum Place {
    Memory(Arc<[u8]>),
    File { start: u64, len: usize },
}

/// A test whose input and answer are in a store.
#[derive(Debug, Clone)]
pub struct StoredTest {
    /// All of it but those texts.
    pub details: Test,
    /// Of the input, the raw input and the answer.
    pub hashes: [Option<blake3::Hash>; 3],
    store: Store,
}

impl Store {
    /// One copy of a text that many results hold.
    pub fn share(&self, text: &str) -> Arc<str> {
        let shared = &mut lock(&self.0).shared;
        let text = shared.get(text).cloned().unwrap_or_else(|| text.into());
        shared.insert(text.clone());
        text
    }

    pub fn keep(&self, mut test: Test) -> Result<StoredTest> {
        let texts = [Some(std::mem::take(&mut test.input)), test.raw.take(), test.answer.take()];
        let hashes = texts.each_ref().map(|text| text.as_deref().map(blake3::hash));
        for (text, hash) in texts.into_iter().flatten().zip(hashes.into_iter().flatten()) {
            lock(&self.0).put(hash, text).context("cannot keep a test in the temporary folder")?;
        }
        Ok(StoredTest { details: test, hashes, store: self.clone() })
    }
}

impl StoredTest {
    pub fn load(&self) -> Result<Test> {
        let [input, raw, answer] = self.hashes.map(|hash| {
            let text = hash.map(|hash| lock(&self.store.0).get(hash)).transpose();
            text.context("cannot read a test back from the temporary folder")
        });
        Ok(Test { input: input?.unwrap_or_default(), raw: raw?, answer: answer?, ..self.details.clone() })
    }
}

impl Texts {
    fn put(&mut self, hash: blake3::Hash, text: Arc<[u8]>) -> io::Result<()> {
        if self.places.contains_key(&hash) {
            return Ok(());
        }
        let place = if self.in_memory + text.len() <= IN_MEMORY {
            self.in_memory += text.len();
            Place::Memory(text)
        } else {
            let file = self.file()?;
            let start = file.seek(SeekFrom::End(0))?;
            file.write_all(&text)?;
            Place::File { start, len: text.len() }
        };
        self.places.insert(hash, place);
        Ok(())
    }

    fn get(&mut self, hash: blake3::Hash) -> io::Result<Arc<[u8]>> {
        match self.places[&hash].clone() {
            Place::Memory(text) => Ok(text),
            Place::File { start, len } => {
                let (file, mut text) = (self.file()?, vec![0; len]);
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut text)?;
                Ok(text.into())
            }
        }
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let file = self.file.take().map_or_else(tempfile::tempfile, Ok)?;
        Ok(self.file.insert(file))
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::problem::test::Validity;

    #[test]
    fn tests_come_back_whole_and_memory_stays_bounded() {
        let store = Store::default();
        let test = |fill: u8| Test {
            answer: Some(vec![fill; 3].into()),
            ..Test::new("t", vec![fill; IN_MEMORY / 3], Validity::Supplied)
        };
        let kept: Vec<_> = (0..5).map(|fill| store.keep(test(fill)).unwrap()).collect();
        assert!((0..5).all(|fill| kept[usize::from(fill)].load().unwrap() == test(fill)));
        let texts = lock(&store.0);
        assert!(texts.in_memory <= IN_MEMORY && texts.file.is_some());
    }
}
