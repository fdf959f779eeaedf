//! The computer's thinking, on a thread of its own so that the window stays alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use draughts_app::search::{Question, Reply, Search, Searcher};

#[derive(Default)]
pub(crate) struct ThreadSearcher {
    /// Away on the thread while it thinks.
    resting: Search,
    thinking: Option<JoinHandle<(Search, Reply)>>,
    hurry: Arc<AtomicBool>,
}

impl Searcher for ThreadSearcher {
    fn ask(&mut self, question: Question) {
        self.cancel();
        let (mut search, hurry) = (std::mem::take(&mut self.resting), self.hurry.clone());
        self.thinking = Some(thread::spawn(move || {
            let reply = search.answer(&question, &hurry);
            (search, reply)
        }));
    }

    fn poll(&mut self) -> Option<Reply> {
        self.thinking.as_ref()?.is_finished().then(|| self.wait())?
    }

    fn wait(&mut self) -> Option<Reply> {
        let reply;
        // A search that panicked gives the reply that means failure.
        (self.resting, reply) = self.thinking.take()?.join().unwrap_or_default();
        Some(reply)
    }

    fn cancel(&mut self) {
        self.hurry.store(true, Ordering::Relaxed);
        self.wait();
        self.hurry.store(false, Ordering::Relaxed);
    }
}

impl Drop for ThreadSearcher {
    fn drop(&mut self) {
        self.cancel();
    }
}
