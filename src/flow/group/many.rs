//! Arrays and vectors of members.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker, ready};

use super::member::{Goal, MaybeDone, Members, Rivals};
use crate::director::leaf::{self, GroupBudget};
use crate::util::{lock, update_waker};

/// Up to this many members are all polled each time. More get a waker each, so that the cost of a
/// group grows with its size and not with the square of it.
const FEW: usize = 8;

/// `Output` is a `Vec` or an array.
pub struct Many<F: Future, Output> {
    members: Vec<Pin<Box<MaybeDone<F>>>>,
    running: usize,
    woken: Option<(Arc<Mutex<Woken>>, Vec<Waker>)>,
    collect: fn(Vec<F::Output>) -> Option<Output>,
}

/// The members to poll, in the order that polling them all would reach them.
struct Woken {
    /// The pass and the index of each.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    queued: Vec<bool>,
    pass: u64,
    /// The member being polled. One before it that is woken waits for the next pass.
    cursor: Option<usize>,
    group: Option<Waker>,
}

impl Woken {
    /// Starts again from the first woken member, if the script was paused in the middle of a pass.
    fn restart_pass(&mut self) {
        if self.cursor.take().is_some() {
            let woken = std::mem::take(&mut self.queue).into_iter();
            self.queue = woken.map(|Reverse((_, index))| Reverse((self.pass, index))).collect();
        }
    }

    fn next_in_pass(&mut self, group: &Waker) -> Option<usize> {
        self.cursor = match self.queue.peek() {
            Some(&Reverse((pass, index))) if pass <= self.pass => {
                self.queue.pop();
                self.queued[index] = false;
                Some(index)
            }
            waiting => {
                match waiting {
                    Some(_) => group.wake_by_ref(),
                    None => update_waker(&mut self.group, group),
                }
                self.pass += 1;
                None
            }
        };
        self.cursor
    }
}

struct MemberWaker {
    woken: Arc<Mutex<Woken>>,
    index: usize,
}

impl Wake for MemberWaker {
    fn wake(self: Arc<Self>) {
        let mut woken = lock(&self.woken);
        let index = self.index;
        if std::mem::replace(&mut woken.queued[index], true) {
            return;
        }
        let pass = woken.pass + u64::from(woken.cursor.is_some_and(|cursor| index <= cursor));
        woken.queue.push(Reverse((pass, index)));
        if woken.cursor.is_none()
            && let Some(group) = woken.group.take()
        {
            drop(woken);
            group.wake();
        }
    }
}

impl<F: Future, Output> Many<F, Output> {
    pub fn new(
        futures: impl IntoIterator<Item: IntoFuture<IntoFuture = F>>,
        collect: fn(Vec<F::Output>) -> Option<Output>,
    ) -> Self {
        let members: Vec<_> =
            futures.into_iter().map(|future| Box::pin(MaybeDone::new(future))).collect();
        let running = members.len();
        let woken = (running > FEW).then(|| {
            let woken = Arc::new(Mutex::new(Woken {
                queue: (0..running).map(|index| Reverse((0, index))).collect(),
                queued: vec![true; running],
                pass: 0,
                cursor: None,
                group: None,
            }));
            let waker =
                |index| Waker::from(Arc::new(MemberWaker { woken: Arc::clone(&woken), index }));
            let wakers = (0..running).map(waker).collect();
            (woken, wakers)
        });
        Self { members, running, woken, collect }
    }
}

impl<F: Future, Output> Members for Many<F, Output> {
    type All = Output;

    fn poll(
        self: Pin<&mut Self>,
        goal: Goal,
        cx: &mut Context<'_>,
        steps: &mut GroupBudget,
    ) -> Poll<()> {
        let Self { members, running, woken, .. } = self.get_mut();
        let mut all = 0..members.len();
        if let Some((woken, _)) = woken {
            lock(woken).restart_pass();
        }
        loop {
            ready!(leaf::check_halted(cx));
            let next = match woken {
                Some((woken, wakers)) => {
                    lock(woken).next_in_pass(cx.waker()).map(|index| (index, &wakers[index]))
                }
                None => all.next().map(|index| (index, cx.waker())),
            };
            let Some((index, waker)) = next else {
                return if *running == 0 && goal == Goal::All {
                    Poll::Ready(())
                } else {
                    Poll::Pending
                };
            };
            let member = members[index].as_mut();
            if matches!(*member, MaybeDone::Running(_))
                && ready!(member.advance(&mut Context::from_waker(waker), steps))
            {
                *running -= 1;
                if goal == Goal::First {
                    return Poll::Ready(());
                }
            }
        }
    }

    fn take_all(mut self: Pin<&mut Self>) -> Option<Output> {
        let outputs = self.members.iter_mut().map(|member| member.as_mut().take_all());
        outputs.collect::<Option<_>>().and_then(self.collect)
    }
}

impl<F: Future, Output> Rivals for Many<F, Output> {
    type First = (usize, F::Output);

    fn take_first(mut self: Pin<&mut Self>) -> Option<Self::First> {
        let mut members = self.members.iter_mut().enumerate();
        members.find_map(|(index, member)| Some((index, member.as_mut().take_all()?)))
    }
}
