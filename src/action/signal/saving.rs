//! Signals in a save. A signal is only an identity: what has been emitted is in its listeners.

use std::num::NonZeroU64;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Buffer, Emitter, Listener, SharedChannel, Signal, saved_signal};
use crate::director::diagnostics::WaitKind;
use crate::director::journal::data::{Encoded, decode, encode};
use crate::director::journal::entry::Probe;
use crate::director::journal::handles::{self, Shared};
use crate::director::journal::recorder::Recorder;
use crate::director::journal::{self, Data};
use crate::director::time::NEVER;
use crate::util::{WaitList, lock, update_waker};

/// A listener's key among its signal's, and the values that it has yet to take.
type Unheard<T> = (u64, Vec<T>);

pub(super) struct ValueCodec<T> {
    encode: fn(&Option<T>) -> Encoded,
    decode: fn(&str) -> Result<Option<T>, String>,
    decode_unheard: fn(&str) -> Result<Unheard<T>, String>,
    probe: fn(&SharedChannel<T>, Rc<OnceLock<u64>>) -> Probe,
}

impl<T> Clone for ValueCodec<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ValueCodec<T> {}

fn probe<T: Data + 'static>(channel: &SharedChannel<T>, key: Rc<OnceLock<u64>>) -> Probe {
    let channel = Arc::downgrade(channel);
    Box::new(move || {
        let (channel, key) = (channel.upgrade()?, *key.get()?);
        // The values are taken out meanwhile, since encoding one may lock this channel again.
        let take = |buffer: &mut Buffer<T>| (buffer.first.take(), std::mem::take(&mut buffer.rest));
        let (first, rest) = lock(&channel).buffers.get_mut(key).map(take)?;
        let text = encode(&(key, first.iter().chain(&rest).collect::<Vec<_>>()));
        if let Some(buffer) = lock(&channel).buffers.get_mut(key) {
            // Another thread may have emitted since.
            let later: Vec<_> =
                buffer.first.take().into_iter().chain(buffer.rest.drain(..)).collect();
            buffer.fill(first.into_iter().chain(rest).chain(later));
        }
        Some(text)
    })
}

impl<T> Buffer<T> {
    fn fill(&mut self, mut values: impl Iterator<Item = T>) {
        self.first = values.next();
        self.rest.extend(values);
    }
}

impl<T: Data + 'static> Signal<T> {
    /// A signal that saved scripts can wait for. Values that a script has yet to take are saved.
    ///
    /// ```
    /// use downstage::prelude::*;
    /// use downstage::save::{self, Saves, saved};
    ///
    /// let set_up = || {
    ///     let mut director = Director::new();
    ///     let ring = |bell: Signal<u32>| async move { report_warning(bell.next().await) };
    ///     director.allow_saving(Saves::new("bell", 1).resource::<Signal<u32>>("bell").script("ring", ring));
    ///     director
    /// };
    /// let (mut director, mut world, bell) = (set_up(), World::new(), Signal::<u32>::saved());
    /// director.spawn(saved("ring", bell.clone()));
    /// director.insert_resource(bell);
    /// director.tick(&mut world, 1.0);
    ///
    /// let mut loaded = save::load(&director.save(&mut world)?, set_up)?;
    /// loaded.director.resource::<Signal<u32>>().unwrap().emit(12);
    /// loaded.director.tick(&mut loaded.world, 0.0);
    /// assert_eq!(loaded.director.reports()[0].message, "12");
    /// # Ok::<(), save::Error>(())
    /// ```
    pub fn saved() -> Self {
        saved_signal()
    }

    pub(super) fn add_codec(&self) {
        lock(&self.0.0).codec = Some(ValueCodec { encode, decode, decode_unheard: decode, probe });
    }
}

impl<T: Data + 'static> Shared for Emitter<T> {
    fn encode(&self) -> Encoded {
        Ok(String::new())
    }

    fn decode(text: Option<&str>) -> Result<Self, String> {
        let signal = Signal::<T>::new();
        signal.add_codec();
        lock(&signal.0.0).closed = text.is_none();
        Arc::into_inner(signal.0).ok_or_else(|| "a new signal is shared".to_owned())
    }
}

/// Works only as part of a save. A signal that has been through one counts as [`Signal::saved`].
impl<T: Data + 'static> Serialize for Signal<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.add_codec();
        handles::serialize(&self.0, to)
    }
}

/// Works only as part of a load.
impl<'de, T: Data + 'static> Deserialize<'de> for Signal<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        handles::deserialize(from).map(Self)
    }
}

impl<T> Listener<T> {
    /// Starts to listen. In a replay it does so only if it was still listening at the save.
    #[cold]
    #[track_caller]
    pub(super) fn join_with_journal(&mut self, mut buffer: Buffer<T>) {
        let codec = lock(&self.channel).codec;
        let Some((recorder, codec)) = Recorder::current().zip(codec) else {
            journal::cannot_save("it listens to a `Signal::new`; make that with `Signal::saved`");
            self.key = lock(&self.channel).buffers.push(buffer);
            return;
        };
        let key = Rc::new(OnceLock::new());
        let Some((number, saved)) =
            recorder.begin("listen", 0, (codec.probe)(&self.channel, Rc::clone(&key)))
        else {
            return;
        };
        self.journal_key = NonZeroU64::new(number);
        let unheard =
            saved.and_then(|text| recorder.decoded(None, || (codec.decode_unheard)(&text)));
        let buffers = &mut lock(&self.channel).buffers;
        self.key = match unheard {
            Some((key, values)) => {
                buffer.fill(values.into_iter());
                buffers.restore(key, buffer)
            }
            // This buffer stays empty. It only shows whether the script still has the listener.
            None if journal::is_replaying() => {
                buffers.restore(WaitList::<()>::SPARE_KEYS | number, buffer)
            }
            None => buffers.push(buffer),
        };
        key.get_or_init(|| self.key);
    }

    #[cold]
    pub(super) fn take_with_journal(&mut self, cx: &Context<'_>) -> Poll<Option<T>> {
        let codec = lock(&self.channel).codec;
        let Some((key, codec)) = self.journal_key.zip(codec) else {
            if codec.is_some() {
                journal::cannot_save("it awaits a listener that was made by code with no journal");
            }
            return self.take_buffered(cx);
        };
        let poll = |is_replay| match is_replay {
            true => self.register(cx),
            false => self.take_buffered(cx),
        };
        let taken = journal::answer_with(key.get(), cx, poll, codec.encode, codec.decode);
        if taken.is_ready()
            && let Some(buffer) = lock(&self.channel).buffers.get_mut(self.key)
        {
            // An emit takes the waker, so a replay must not leave one.
            buffer.waker.take_if(|_| journal::is_replaying());
        }
        if taken.is_ready() {
            self.owe_wake(None);
        }
        taken
    }

    /// In a replay, says whether something waits to hear what this listener holds.
    #[inline]
    pub(super) fn owe_wake(&self, waker: Option<&Waker>) {
        if let Some(key) = self.journal_key
            && let Some(recorder) = Recorder::current()
        {
            recorder.owe_wake(key.get(), waker);
        }
    }

    fn register(&mut self, cx: &Context<'_>) -> Poll<Option<T>> {
        let mut channel = lock(&self.channel);
        let is_closed = channel.closed;
        if let Some(buffer) = channel.buffers.get_mut(self.key) {
            if buffer.first.is_some() || is_closed {
                drop(channel);
                self.owe_wake(Some(cx.waker()));
            } else {
                update_waker(&mut buffer.waker, cx.waker());
            }
        }
        self.record.record(WaitKind::Signal, NEVER, cx);
        Poll::Pending
    }
}
