//! Long computations, which Ctrl-C must not have to wait for.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::error::{Context, Result, bail};
use crate::exec::interrupt;
use crate::input::{Hit, Oracle};

const POLL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 8 << 20;

enum Message<T> {
    Candidates(Vec<Vec<u8>>),
    Done(T),
}

/// Passes each question to the thread that has the real oracle.
struct Relay<T> {
    questions: Sender<Message<T>>,
    answers: Receiver<(Option<Hit>, bool)>,
    exhausted: bool,
}

impl<T> Oracle for Relay<T> {
    fn first_failing(&mut self, candidates: &[Vec<u8>]) -> Option<Hit> {
        let asked = self.questions.send(Message::Candidates(candidates.to_vec())).ok();
        let (hit, exhausted) = asked.and_then(|()| self.answers.recv().ok()).unwrap_or((None, true));
        self.exhausted = exhausted;
        hit
    }

    fn exhausted(&self) -> bool {
        self.exhausted
    }
}

/// Does `work` on a thread of its own, and answers its questions from `oracle`. On an interrupt this returns
/// at once, and the thread ends with the process.
pub fn interruptibly<T: Send + 'static>(
    mut oracle: Option<&mut dyn Oracle>,
    work: impl FnOnce(&mut dyn Oracle) -> T + Send + 'static,
) -> Result<T> {
    let ((questions, messages), (replies, answers)) = (mpsc::channel(), mpsc::channel());
    let mut relay =
        Relay { questions, answers, exhausted: oracle.as_ref().is_none_or(|oracle| oracle.exhausted()) };
    let run = move || {
        let result = work(&mut relay);
        _ = relay.questions.send(Message::Done(result));
    };
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(run)
        .context("cannot start a thread; raise ulimit -u")?;
    loop {
        interrupt::check()?;
        match messages.recv_timeout(POLL) {
            Ok(Message::Done(result)) => return Ok(result),
            Ok(Message::Candidates(candidates)) => {
                let answer =
                    oracle.as_mut().map(|oracle| (oracle.first_failing(&candidates), oracle.exhausted()));
                _ = replies.send(answer.unwrap_or((None, true)));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("the shrinker broke down"),
        }
    }
}
