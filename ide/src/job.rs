//! Work on another thread, which the window looks in on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// Dropping it asks the work to stop.
pub struct Job<T> {
    results: Option<Receiver<T>>,
    cancel: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Sender<T>, &AtomicBool) + Send + 'static) -> Self {
        let ((sender, results), cancel) = (channel(), Arc::new(AtomicBool::new(false)));
        let flag = cancel.clone();
        // If there is no thread to be had, the job ends with no result.
        let _ = std::thread::Builder::new().stack_size(16 << 20).spawn(move || work(&sender, &flag));
        Self { results: Some(results), cancel }
    }

    /// The next result, if it comes within this time. Frames keep coming until the job is over.
    pub fn next(&mut self, context: &egui::Context, patience: Duration) -> Option<T> {
        if !self.is_over() {
            context.request_repaint_after(Duration::from_millis(50));
        }
        self.wait(patience)
    }

    /// The next result, if it comes within this time.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        let result = self.results.as_ref()?.recv_timeout(patience);
        self.results.take_if(|_| matches!(result, Err(RecvTimeoutError::Disconnected)));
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
