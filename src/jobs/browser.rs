//! A page has no threads. Closures take turns between its frames, and `Work` goes to a worker,
//! which is another copy of the program.

use std::any::type_name;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::Closure;

use super::{Crashed, Data, Job, UnderWay, Work, lock};
use crate::browser;

fn later(wait: Duration, call: impl FnOnce() + 'static) {
    browser::later(wait.as_secs_f64() * 1e3, &Closure::once_into_js(call));
}

pub(super) fn queue(work: impl FnOnce() + Send + 'static) {
    later(Duration::ZERO, work);
}

pub(super) use queue as spawn;

fn pack(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("work is plain data")
}

pub fn unpack<T: Data>(bytes: &[u8]) -> T {
    rmp_serde::from_slice(bytes).expect("the same program packed it")
}

/// From a worker: part of a result.
pub fn tell(news: &impl Serialize) {
    browser::tell("news", &pack(news));
}

/// From a worker: one more piece of its work is done.
pub fn tick() {
    browser::tell("tick", &[]);
}

pub enum Heard<'a, T> {
    Tick,
    News(&'a [u8]),
    End(Result<T, Crashed>),
}

/// A kind of work's name, and how a worker does it.
pub type Trade = (&'static str, fn(&[u8]) -> Vec<u8>);

pub fn trade<W: Work>() -> Trade {
    (type_name::<W>(), |work| pack(&unpack::<W>(work).run()))
}

/// Work that a worker has in hand.
pub struct Sent(u32);

impl Sent {
    /// Long work gets a worker to itself, and only that can be stopped.
    pub fn new<W: Work>(
        work: &W,
        is_long: bool,
        mut hear: impl FnMut(Heard<'_, W::Output>) + 'static,
    ) -> Self {
        let hear =
            Closure::<dyn FnMut(String, Vec<u8>)>::new(move |kind: String, bytes: Vec<u8>| {
                hear(match kind.as_str() {
                    "tick" => Heard::Tick,
                    "news" => Heard::News(&bytes),
                    "done" => Heard::End(Ok(unpack(&bytes))),
                    _ => Heard::End(Err(Crashed)),
                })
            });
        let hear = hear.into_js_value();
        Self(browser::send_work(
            type_name::<W>(),
            &pack(work),
            is_long,
            &hear,
        ))
    }

    pub fn stop(&self) {
        browser::stop_work(self.0);
    }
}

pub(super) fn apart<W: Work>(work: W) -> Job<W::Output> {
    let job = Job(Arc::default());
    let (result, mut under_way) = (job.0.clone(), Some(UnderWay::new()));
    Sent::new(&work, false, move |heard| {
        if let Heard::End(ended) = heard {
            *lock(&result) = Some(ended.map_err(|crashed| Box::new(crashed) as _));
            under_way.take();
        }
    });
    job
}

/// A worker is one core.
pub struct Cores;

impl Cores {
    pub const LARGEST_LOT: u64 = 1;

    pub fn new(_: Option<u16>) -> Result<Self, String> {
        Ok(Self)
    }

    pub fn count(&self) -> usize {
        1
    }

    pub fn map<T, M>(
        &self,
        count: usize,
        work: impl Fn(usize) -> T,
        meanwhile: impl FnOnce() -> M,
    ) -> (Vec<T>, M) {
        let done = meanwhile();
        ((0..count).map(work).collect(), done)
    }
}

struct Inbox<T> {
    waiting: Option<T>,
    is_resting: bool,
    work: Box<dyn FnMut(T) + Send>,
}

impl<T> Inbox<T> {
    fn serve(&mut self) -> bool {
        self.waiting.take().map(&mut self.work).is_some()
    }
}

/// Work on a value that keeps changing, where only the latest counts. Dropping it deals with the last.
pub struct Latest<T> {
    inbox: Arc<Mutex<Inbox<T>>>,
    rest: Duration,
}

impl<T: 'static> Latest<T> {
    pub fn start(rest: Duration, work: impl FnMut(T) + Send + 'static) -> Self {
        let inbox = Arc::new(Mutex::new(Inbox {
            waiting: None,
            is_resting: false,
            work: Box::new(work),
        }));
        Self { inbox, rest }
    }

    pub fn offer(&self, value: T) {
        let mut inbox = lock(&self.inbox);
        inbox.waiting = Some(value);
        if !std::mem::replace(&mut inbox.is_resting, true) {
            Self::serve_after(Duration::ZERO, self.rest, self.inbox.clone());
        }
    }

    fn serve_after(wait: Duration, rest: Duration, shared: Arc<Mutex<Inbox<T>>>) {
        later(wait, move || {
            let mut inbox = lock(&shared);
            inbox.is_resting = inbox.serve();
            if inbox.is_resting {
                Self::serve_after(rest, rest, shared.clone());
            }
        });
    }

    pub fn close(&mut self) -> Result<(), Crashed> {
        lock(&self.inbox).serve();
        Ok(())
    }
}

impl<T> Drop for Latest<T> {
    fn drop(&mut self) {
        lock(&self.inbox).serve();
    }
}
