//! Actors that are attached to others: they follow exactly, turn round with them, and are removed with them.

use crate::{Actor, ActorKey, Vec2, World};

impl Actor {
    fn leader(&self) -> Option<(ActorKey, Vec2)> {
        self.extras.as_ref()?.leader
    }

    #[inline]
    pub(crate) fn followers(&self) -> &[ActorKey] {
        self.extras.as_ref().map_or(&[], |extras| &extras.followers)
    }
}

impl World {
    /// Mirrors an actor's picture and its hitbox, or undoes that.
    pub(crate) fn set_flipped(&mut self, key: ActorKey, flipped: bool) {
        if std::mem::replace(&mut self.table.looks[key].flipped, flipped) != flipped {
            self.table.hitboxes[key].mirror();
            self.table.bodies[key].settled = None;
        }
    }

    fn face(&mut self, key: ActorKey, left: bool) {
        self.set_flipped(key, left);
        let direction = self.look(key).direction;
        if (direction < 0.0) != left {
            self.turn(key, -direction);
        }
    }

    /// Returns false if the leader is itself attached to the follower, directly or through others.
    pub fn attach(&mut self, key: ActorKey, leader: ActorKey, offset: Vec2) -> bool {
        let mut chain = std::iter::successors(Some(leader), |above| Some(self[*above].leader()?.0));
        if key == leader || (!self[key].followers().is_empty() && chain.any(|above| above == key)) {
            return false;
        }
        if self[key].leader().is_none_or(|(old, _)| old != leader) {
            self.detach(key);
            self[leader].extras.get_or_insert_default().followers.push(key);
            self.leaders.insert((self[leader].id, leader));
        }
        self[key].extras.get_or_insert_default().leader = Some((leader, offset));
        let faces_left = self.look(leader).direction < 0.0;
        self.face(key, faces_left);
        self.place(key, self.place_beside(leader, offset));
        self.lead(key);
        true
    }

    pub fn detach(&mut self, key: ActorKey) {
        let Some((leader, _)) = self[key].extras.as_mut().and_then(|extras| extras.leader.take()) else { return };
        self.set_flipped(key, false);
        self.moved(key);
        let followers = &mut self[leader].extras.get_or_insert_default().followers;
        if let Some(index) = followers.iter().rposition(|follower| *follower == key) {
            followers.remove(index);
        }
    }

    fn place_beside(&self, leader: ActorKey, offset: Vec2) -> Vec2 {
        let side = if self.look(leader).direction < 0.0 { -1.0 } else { 1.0 };
        crate::geometry::bounded(self.position(leader) + Vec2::new(offset.x * side, offset.y))
    }

    /// An actor and all that is attached to it, each after its leader.
    pub(crate) fn train(&self, key: ActorKey) -> smallvec::SmallVec<[ActorKey; 8]> {
        let (mut train, mut next) = (smallvec::SmallVec::from_slice(&[key]), 0);
        while let Some(&leader) = train.get(next) {
            train.extend_from_slice(self[leader].followers());
            next += 1;
        }
        train
    }

    #[inline]
    pub fn has_attachments(&self) -> bool {
        !self.leaders.is_empty()
    }

    /// Brings along whatever is attached to an actor. Returns how many that is.
    pub fn lead(&mut self, key: ActorKey) -> usize {
        if self[key].followers().is_empty() {
            return 0;
        }
        let train = self.train(key);
        for &follower in &train[1..] {
            let Some((leader, offset)) = self[follower].leader() else { continue };
            let (to, faces_left) = (self.place_beside(leader, offset), self.look(leader).direction < 0.0);
            let turns = self.look(follower).flipped != faces_left;
            if turns {
                self.face(follower, faces_left);
                self.moved(follower);
            }
            if to == self.position(follower) {
                continue;
            } else if turns || self.table.places[leader].moved_in != self.now {
                self.place(follower, to);
            } else {
                self.travel(follower, to);
            }
        }
        train.len() - 1
    }

    /// The same for every actor.
    pub(crate) fn lead_all(&mut self) {
        let mut leaders = std::mem::take(&mut self.leaders);
        leaders.retain(|(_, key)| self.get(*key).is_some_and(|actor| !actor.followers().is_empty()));
        for &(_, key) in &leaders {
            if self[key].leader().is_none() {
                self.lead(key);
            }
        }
        self.leaders = leaders;
    }
}
