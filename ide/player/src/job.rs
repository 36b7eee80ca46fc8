//! Work off the frame, which the window looks in on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError, channel};
use std::time::Duration;

use crate::host::Host;

/// Dropping it asks the work to stop.
pub struct Job<T> {
    results: Option<Receiver<T>>,
    cancel: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(host: &dyn Host, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, results) = channel();
        host.spawn(Duration::ZERO, Box::new(move || drop(sender.send(work()))));
        Self { results: Some(results), cancel: Arc::default() }
    }

    /// For work that may take long. `begin` gives its steps, which are each short, and of which some have a result.
    pub fn in_steps<Steps>(host: &dyn Host, begin: impl FnOnce() -> Steps + Send + 'static) -> Self
    where
        Steps: Iterator<Item = Option<T>> + 'static,
    {
        let (sender, results) = channel();
        let job = Self { results: Some(results), cancel: Arc::default() };
        let cancel = job.cancel.clone();
        host.spawn_long(Box::new(move || {
            let steps = begin().take_while(move |_| !cancel.load(Ordering::Relaxed));
            Box::new(steps.map(move |result| drop(result.map(|result| sender.send(result)))))
        }));
        job
    }

    /// The next result, if it has come.
    pub fn poll(&mut self) -> Option<T> {
        let result = self.results.as_ref()?.try_recv();
        if matches!(result, Err(TryRecvError::Disconnected)) {
            self.results = None;
        }
        result.ok()
    }

    /// The same, and frames keep coming until the job is over.
    pub fn next(&mut self, context: &egui::Context) -> Option<T> {
        if !self.is_over() {
            context.request_repaint_after(Duration::from_millis(50));
        }
        self.poll()
    }

    /// The next result, if it comes within this time.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        if let Some(result) = self.poll() {
            return Some(result);
        }
        let result = self.results.as_ref()?.recv_timeout(patience);
        if matches!(result, Err(RecvTimeoutError::Disconnected)) {
            self.results = None;
        }
        result.ok()
    }

    pub fn is_over(&self) -> bool {
        self.results.is_none()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
