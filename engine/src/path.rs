//! The way that an actor has gone in one round of overlaps.

use smallvec::SmallVec;

use crate::Vec2;

/// A path with this many legs is thinned where it bends least.
const MAX_LEGS: usize = 4096;

/// Its start and its end.
pub(crate) type Leg = [Vec2; 2];
type Legs = SmallVec<[Leg; 2]>;

#[derive(Clone, Copy, Default)]
enum Course {
    #[default]
    Still,
    /// One leg, from the start.
    Straight,
    /// An index into the [`Bends`].
    Bent(u32),
}

/// A teleport leaves a gap between two legs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Path {
    /// 0 is none.
    pub round: u32,
    /// Whether any of it was not by sliding.
    pub ignores_solids: bool,
    course: Course,
    /// The start, and the end of a straight course.
    line: Leg,
}

/// The legs of this round's paths that are not straight, which are few.
#[derive(Clone, Default)]
pub(crate) struct Bends {
    lists: Vec<Legs>,
    used: usize,
    given_back: Vec<u32>,
}

impl Bends {
    pub fn clear(&mut self) {
        self.used = 0;
        self.given_back.clear();
    }

    fn take(&mut self) -> u32 {
        let index = self.given_back.pop().unwrap_or(self.used as u32);
        self.used = self.used.max(index as usize + 1);
        if self.used > self.lists.len() {
            self.lists.resize(2 * self.used + 64, Legs::new());
        }
        self.lists[index as usize].clear();
        index
    }
}

/// Whether going on to `to` from `from` only makes a leg longer.
#[inline(always)]
fn carries_on([start, end]: Leg, from: Vec2, to: Vec2) -> bool {
    let (last, step) = (from - start, to - from);
    end == from && last.x * step.y == last.y * step.x && last.x * step.x + last.y * step.y > 0.0
}

impl Path {
    pub fn start(&self) -> Vec2 {
        self.line[0]
    }

    #[inline(always)]
    pub fn legs<'a>(&'a self, round: u32, bends: &'a Bends) -> &'a [Leg] {
        match self.course {
            Course::Straight if self.round == round => std::slice::from_ref(&self.line),
            Course::Bent(index) if self.round == round => &bends.lists[index as usize],
            _ => &[],
        }
    }

    pub fn forget(&mut self, round: u32, bends: &mut Bends) {
        if let Course::Bent(index) = self.course
            && self.round == round
        {
            bends.given_back.push(index);
        }
        *self = Self::default();
    }

    /// Starts afresh at `position`, unless it is already this round's.
    #[inline(always)]
    pub fn join_round(&mut self, round: u32, position: Vec2) {
        if self.round != round {
            *self = Self { round, ignores_solids: false, course: Course::Still, line: [position; 2] };
        }
    }

    #[inline(always)]
    pub fn add(&mut self, from: Vec2, to: Vec2, bends: &mut Bends) {
        match self.course {
            Course::Still if from == self.line[0] => self.course = Course::Straight,
            Course::Straight if carries_on(self.line, from, to) => {}
            _ => return self.add_bend(from, to, bends),
        }
        self.line[1] = to;
    }

    #[inline(never)]
    fn add_bend(&mut self, from: Vec2, to: Vec2, bends: &mut Bends) {
        let index = if let Course::Bent(index) = self.course { index } else { bends.take() };
        let legs = &mut bends.lists[index as usize];
        if let Course::Straight = std::mem::replace(&mut self.course, Course::Bent(index)) {
            legs.push(self.line);
        }
        match legs.last_mut() {
            Some(last) if carries_on(*last, from, to) => last[1] = to,
            _ => legs.push([from, to]),
        }
        if legs.len() == MAX_LEGS {
            *legs = thinned(legs);
        }
    }
}

/// Makes one leg of each two, for the half of them that this changes least.
#[cold]
fn thinned(legs: &[Leg]) -> Legs {
    let length = |[from, to]: Leg| (to - from).length();
    let merged = |&[first, second]: &[Leg; 2]| match first[1] == second[0] {
        true => [first[0], second[1]],
        false => std::cmp::max_by(first, second, |a, b| length(*a).total_cmp(&length(*b))),
    };
    let loss = |pair: &[Leg; 2]| length(pair[0]) + length(pair[1]) - length(merged(pair));
    let pairs = legs.as_chunks().0;
    let mut losses: Vec<f64> = pairs.iter().map(loss).collect();
    let median = *losses.select_nth_unstable_by(pairs.len() / 2, f64::total_cmp).1;
    let mut legs = SmallVec::with_capacity(MAX_LEGS);
    for pair in pairs {
        if loss(pair) <= median { legs.push(merged(pair)) } else { legs.extend(*pair) }
    }
    legs
}
