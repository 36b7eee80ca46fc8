//! Where frames come late, the stage is drawn with fewer pixels. What that gains differs from host to host, so each
//! step is tried for a moment, and the sharpest that does about as well as any is kept.

/// Shares of the full width.
const STEPS: [f32; 4] = [1.0, 0.75, 0.5, 0.375];
const TRIAL_SECONDS: f64 = 1.0;
/// A frame is late at this many times its due, and a step must be this much quicker to be worth its blur.
const SLACK: f64 = 1.15;

#[derive(Default)]
pub struct Resolution {
    step: usize,
    /// The usual seconds of a frame at each step that has been tried.
    tried: Vec<f64>,
    /// The seconds of each frame of this trial.
    frames: Vec<f64>,
    elapsed: f64,
}

impl Resolution {
    pub fn share(&self) -> f32 {
        STEPS[self.step]
    }

    /// Notes a frame that took `seconds`, apart from its scripts, and should have taken `due`. No step is taken below
    /// the `least` share.
    pub fn note_frame(&mut self, seconds: f64, due: f64, least: f32) {
        self.frames.push(seconds);
        self.elapsed += seconds.max(due);
        if self.elapsed < TRIAL_SECONDS || self.frames.len() < 5 {
            return;
        }
        let middle = self.frames.len() / 2;
        let usual = *self.frames.select_nth_unstable_by(middle, f64::total_cmp).1;
        self.frames.clear();
        self.elapsed = 0.0;
        // Once it has gone back to a sharper step, it stays there.
        if self.tried.len() > self.step + 1 {
            return;
        }
        self.tried.truncate(self.step);
        self.tried.push(usual);
        if usual <= due * SLACK {
            return;
        }
        if STEPS.get(self.step + 1).is_some_and(|share| *share >= least) {
            self.step += 1;
        } else {
            let best = self.tried.iter().copied().fold(usual, f64::min);
            self.step = self.tried.iter().position(|seconds| *seconds <= best * SLACK).unwrap_or(0);
        }
    }
}
