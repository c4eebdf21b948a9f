//! The undo stack of both games and the editor.

use std::collections::VecDeque;

/// Steps kept before the oldest is forgotten.
const DEPTH: usize = 500;

/// Earlier and later copies of a value that the caller holds.
#[derive(Clone, Debug)]
pub struct Undo<T> {
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T> Default for Undo<T> {
    fn default() -> Self {
        Self {
            past: VecDeque::new(),
            future: Vec::new(),
        }
    }
}

impl<T> Undo<T> {
    /// Keeps the value as it was before a change.
    pub fn remember(&mut self, before: T) {
        if self.past.len() == DEPTH {
            self.past.pop_front();
        }
        self.past.push_back(before);
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Steps `present` back, and says whether there was a step to take.
    pub fn undo(&mut self, present: &mut T) -> bool {
        let Some(before) = self.past.pop_back() else {
            return false;
        };
        self.future.push(std::mem::replace(present, before));
        true
    }

    /// Steps `present` forward again, and says whether there was a step to take.
    pub fn redo(&mut self, present: &mut T) -> bool {
        let Some(after) = self.future.pop() else {
            return false;
        };
        self.past.push_back(std::mem::replace(present, after));
        true
    }
}
