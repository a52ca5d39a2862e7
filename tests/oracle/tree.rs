//! Random script trees, and how to play one on either executor.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::executor::{Action, Axes, CLOCK_PARENTS, Executor, Start, Toolkit, TweenPlan};

const LONG_GROUP: usize = 10;

#[derive(Clone, Copy)]
pub struct Size {
    pub scripts: usize,
    pub actors: usize,
    pub depth: u32,
    pub frames: usize,
    pub has_long_groups: bool,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Wait,
    WaitFrame,
    Tween(Axes),
    Emit,
    AwaitEmission,
    AwaitScript,
    Read,
    Set,
    Cancel,
    Pause(bool),
    PauseClock(bool),
    Scale,
    Despawn,
    Panic,
    Sequence,
    Join,
    Select,
    Alongside,
    Timeout,
    Spawn,
    Branch,
    Attach,
    TakeOver,
    Despawned,
    AwaitEvenEmission,
    WaitUntilTime,
    EntityUntil,
    EntityEachFrame,
    Unless,
    PauseGuard,
    CancelGuard,
    Acquire,
}

pub struct Node {
    kind: Kind,
    /// Names the node in events, and picks its script, clock, scale and target.
    id: usize,
    actor: usize,
    millis: u32,
    children: Vec<Node>,
}

pub fn grow(random: &mut Pcg32, size: Size, depth: u32) -> Node {
    use Kind::*;
    const LEAVES: &[(usize, Kind)] = &[
        (24, Wait),
        (6, WaitFrame),
        (8, Tween([true, false])),
        (8, Tween([false, true])),
        (8, Tween([true, true])),
        (8, Emit),
        (6, AwaitEmission),
        (3, AwaitScript),
        (6, Read),
        (2, Set),
        (2, Cancel),
        (3, Pause(true)),
        (6, Pause(false)),
        (1, PauseClock(true)),
        (4, PauseClock(false)),
        (3, Scale),
        (1, Despawn),
        (1, Panic),
        (1, Despawned),
        (3, AwaitEvenEmission),
        (5, WaitUntilTime),
        (4, EntityUntil),
        (4, EntityEachFrame),
    ];
    const GROUPS: &[Kind] = &[
        Sequence,
        Sequence,
        Sequence,
        Join,
        Join,
        Select,
        Select,
        Alongside,
        Timeout,
        Spawn,
        Branch,
        Attach,
        TakeOver,
        Unless,
        PauseGuard,
        CancelGuard,
        Acquire,
        Acquire,
    ];
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (kind, children) = if depth == 0 || below(10) == 0 {
        let leaves = LEAVES.iter().flat_map(|(weight, kind)| std::iter::repeat_n(*kind, *weight));
        let leaves: Vec<_> = leaves.collect();
        (leaves[below(leaves.len())], 0)
    } else if size.has_long_groups && depth <= 2 && below(25) == 0 {
        // A long group polls only the members that were woken.
        ([Join, Select][below(2)], LONG_GROUP)
    } else {
        (GROUPS[below(GROUPS.len())], 2 + below(2))
    };
    let id = below(100_000);
    let actor = below(size.actors);
    // Few lengths, so that deadlines often tie.
    let millis = [0, 50, 100, 100, 200, 300, 1000][below(7)];
    let mut children: Vec<_> = (0..children).map(|_| grow(random, size, depth - 1)).collect();
    if children.len() == LONG_GROUP {
        remove_unordered(&mut children);
    }
    Node { kind, id, actor, millis, children }
}

/// The rules give no order among the scripts that wait for one frame end, and a long group asks for
/// frames in another order than the reference does. Nor do they say whether a script is polled
/// again for a wake of its own that a long group has answered already.
fn remove_unordered(nodes: &mut [Node]) {
    for node in nodes {
        match node.kind {
            Kind::WaitFrame => node.kind = Kind::Wait,
            Kind::Emit | Kind::Despawn => node.kind = Kind::Read,
            Kind::Unless | Kind::Acquire => node.kind = Kind::Sequence,
            _ => {}
        }
        remove_unordered(&mut node.children);
    }
}

/// Logs the end of a node, however it comes.
struct Ending<E: Executor>(E, String);

impl<E: Executor> Drop for Ending<E> {
    fn drop(&mut self) {
        self.0.log(format!("end of {}", self.1), None);
    }
}

fn sequence(actions: Vec<Action>) -> Action {
    Box::pin(async {
        for action in actions {
            action.await;
        }
    })
}

/// Most tweens are plain.
fn tween_plan(id: usize, actor: usize, axes: Axes, millis: u32) -> TweenPlan {
    TweenPlan {
        actor,
        axes,
        from: id.is_multiple_of(7).then_some((id % 91) as f32 + 0.11),
        to: (id % 100) as f32 + 0.37,
        millis: millis.max(50),
        is_yoyo: id % 11 < 2,
        repeats: match id % 13 {
            0 => None,
            1 | 2 => Some(3),
            _ => Some(1),
        },
    }
}

pub fn play<E: Toolkit>(executor: E, node: Node) -> Action {
    Box::pin(async move {
        let Node { kind, id, actor, millis, children } = node;
        let script = id % executor.script_count();
        // Nothing changes the root clock, by which events are logged.
        let clock = 1 + id % (CLOCK_PARENTS.len() - 1);
        let mut children: Vec<_> =
            children.into_iter().map(|child| play(executor.clone(), child)).collect();
        let name = format!("{kind:?} #{id} (script {script}, actor {actor}, {millis} ms)");
        executor.log(name.clone(), None);
        let _ending = Ending(executor.clone(), name);
        let least = (id % 50) as f32 + 0.0123;
        match kind {
            Kind::Wait => executor.wait(millis).await,
            Kind::WaitFrame => executor.wait_frame().await,
            Kind::Tween(axes) => {
                let outcome = executor.tween(tween_plan(id, actor, axes, millis)).await;
                executor.log(format!("{outcome:?}"), executor.position(actor));
            }
            Kind::Emit => executor.emit(id),
            Kind::AwaitEmission => executor.next_emission().await,
            Kind::AwaitScript => {
                let ending = executor.end_of(script).await;
                executor.log(format!("{ending:?}"), None);
            }
            Kind::Read => executor.log("read".to_owned(), executor.position(actor)),
            Kind::Set => executor.set_position(actor, [-((id % 100) as f32); 2]),
            Kind::Cancel => executor.cancel(script),
            Kind::Pause(paused) => executor.set_paused(script, paused),
            Kind::PauseClock(paused) => executor.set_clock_paused(clock, paused),
            Kind::Scale => executor.set_scale(clock, [0.5, 1.0, 2.0][id / 7 % 3]),
            Kind::Despawn => executor.despawn(actor),
            // Unlike `panic!`, this prints nothing.
            Kind::Panic => std::panic::resume_unwind(Box::new("on purpose")),
            Kind::Sequence => sequence(children).await,
            Kind::Join => executor.join(children).await,
            Kind::Select => {
                let winner = executor.select(children).await;
                executor.log(format!("winner {winner}"), None);
            }
            Kind::Alongside => executor.alongside(children.remove(0), children).await,
            Kind::Timeout => {
                let in_time = executor.timeout(sequence(children), millis).await;
                executor.log(format!("in time: {in_time}"), None);
            }
            Kind::Spawn => executor.start(Start::Spawn { clock }, sequence(children)),
            Kind::Branch => executor.start(Start::Branch, sequence(children)),
            Kind::Attach => executor.start(Start::Attach { actor }, sequence(children)),
            Kind::TakeOver => {
                let _hold = executor.take_over(actor);
                sequence(children).await;
            }
            Kind::Despawned => executor.despawned(actor).await,
            Kind::AwaitEvenEmission => {
                let value = executor.next_even_emission().await;
                executor.log(format!("got {value}"), None);
            }
            Kind::WaitUntilTime => executor.wait_until_time(3 * millis).await,
            Kind::EntityUntil => {
                let outcome = executor.entity_until(actor, least).await;
                executor.log(format!("{outcome:?}"), None);
            }
            Kind::EntityEachFrame => {
                let millis = executor.entity_each_frame(actor, least).await;
                executor.log(format!("after {millis:?}"), None);
            }
            Kind::Unless => {
                let has_ended = executor.unless(sequence(children), actor, least).await;
                executor.log(format!("ended: {has_ended}"), None);
            }
            Kind::PauseGuard => {
                let _guard = executor.pause_guard(script);
                sequence(children).await;
            }
            Kind::CancelGuard => {
                let _guard = executor.cancel_guard(script);
                sequence(children).await;
            }
            Kind::Acquire => {
                let _permit = executor.acquire().await;
                sequence(children).await;
            }
        }
    })
}
