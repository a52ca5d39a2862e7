//! Random scripts give the same events and the same world at any frame rate, bit for bit.

use std::pin::Pin;
use std::rc::Rc;
use std::time::Duration;

use downstage::prelude::*;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::rig::*;

const ACTORS: usize = 4;
const CLOCKS: usize = 3;
const LENGTH: Duration = Duration::from_secs(12);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Wait,
    Tween,
    Emit,
    Await,
    Read,
    Set,
    Cancel,
    Pause,
    PauseClock,
    Scale,
    Despawn,
    Sequence,
    Join,
    Select,
    Alongside,
    Timeout,
    Spawn,
    Branch,
    Attach,
    TakeOver,
}

#[derive(Debug)]
struct Node {
    kind: Kind,
    id: u32,
    /// Picks the actor, clock, script, field and easing.
    pick: usize,
    secs: f32,
    children: Vec<Rc<Node>>,
}

fn grow(random: &mut Pcg32, depth: u32) -> Rc<Node> {
    use Kind::*;
    const LEAVES: &[Kind] = &[
        Wait, Wait, Tween, Tween, Tween, Tween, Tween, Emit, Emit, Await, Read, Read, Set, Cancel,
        Pause, Pause, PauseClock, Scale,
    ];
    const GROUPS: &[Kind] = &[
        Sequence, Sequence, Sequence, Join, Join, Select, Alongside, Timeout, Spawn, Branch,
        Attach, TakeOver,
    ];
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (kind, count) = match below(100) {
        0 => (Despawn, 0),
        roll if depth == 0 || roll < 15 => (LEAVES[below(LEAVES.len())], 0),
        // Long groups wake their members in another way.
        roll if depth == 1 && roll > 90 => ([Join, Select][below(2)], 12),
        _ => (GROUPS[below(GROUPS.len())], 2 + below(2)),
    };
    // Round lengths make ties; the others fall between frames.
    let secs =
        if below(2) == 0 { below(5) as f32 * 0.25 } else { below(100_000) as f32 / 77_777.0 };
    let (id, pick) = (below(1 << 30) as u32, below(1 << 30));
    let children = (0..count).map(|_| grow(random, depth - 1)).collect();
    Rc::new(Node { kind, id, pick, secs, children })
}

#[derive(Clone)]
struct Cast {
    actors: [Entity; ACTORS],
    clocks: [Clock; CLOCKS],
    signal: Signal<u32>,
    scripts: Vec<Script>,
}

async fn sequence(nodes: Vec<Rc<Node>>) {
    for node in nodes {
        play(node).await;
    }
}

async fn tween(actor: Entity, pick: usize, secs: f32) -> Outcome {
    let target = (pick % 1000) as f32 / 7.0;
    let ease = [Ease::Linear, Ease::InOutSine, Ease::OutBack][pick / 11 % 3];
    match pick / 101 % 4 {
        0 => actor.tween(x).to(target).over(secs).ease(ease).await,
        1 => actor.tween(y).by(target).over(secs).ease(ease).await,
        2 => actor.tween_fields(xy).to([target, -target]).over(secs).await,
        _ => actor.tween_fields(xy).to([-target, target]).at_speed(150.0).await,
    }
}

fn play(node: Rc<Node>) -> Pin<Box<dyn Future<Output = ()>>> {
    Box::pin(async move {
        let Node { kind, id, pick, secs, .. } = *node;
        let cast = with_resource(|cast: &mut Cast| cast.clone());
        let (actor, clock) = (cast.actors[pick % ACTORS], &cast.clocks[pick % CLOCKS]);
        let other = cast.scripts[pick % cast.scripts.len()].clone();
        let enlist = |script: Script| with_resource(|cast: &mut Cast| cast.scripts.push(script));
        let mut members: Vec<_> = node.children.iter().cloned().map(play).collect();
        let children = sequence(node.children.clone());
        let _guard = defer(move || log(format!("{kind:?} {id} ends at {:?}", now())));
        // What is paused is resumed from the root clock, which nothing pauses.
        let later = |undo: Box<dyn FnOnce()>| {
            spawn(wait(secs).finally(undo))
                .on_clock(&with_resource(|root: &mut Clock| root.clone()))
        };
        match kind {
            Kind::Wait => wait(secs).await,
            Kind::Tween => {
                log(format!("{:?} {:?}", tween(actor, pick, secs).await, actor.get::<Pos>()))
            }
            Kind::Emit => cast.signal.emit(id),
            Kind::Await => {
                log(format!("{:?}", select((cast.signal.next(), other)).timeout(secs).await))
            }
            Kind::Read => log(with_world(snapshot)),
            Kind::Set => actor.set(Pos { x: secs, y: -secs }),
            Kind::Cancel => other.cancel(),
            Kind::Pause => {
                other.pause();
                later(Box::new(move || other.resume()));
            }
            Kind::PauseClock => {
                let paused = clock.clone();
                later(Box::new(move || paused.resume()));
                clock.pause();
            }
            Kind::Scale => clock.set_scale(0.3 + secs * 2.0),
            Kind::Despawn => actor.despawn(),
            Kind::Sequence => children.await,
            Kind::Join => drop(join(members).await),
            Kind::Select => log(select(members).await.0),
            Kind::Alongside => members.remove(0).alongside(members).await,
            Kind::Timeout => log(children.timeout(secs).await.is_some()),
            Kind::Spawn => enlist(spawn(children).on_clock(clock)),
            Kind::Branch => enlist(branch(children)),
            Kind::Attach => enlist(actor.attach(children)),
            Kind::TakeOver => {
                let _hold = actor.take_over();
                children.await;
            }
        }
    })
}

fn snapshot(world: &mut World) -> String {
    let all = world.query_mut::<(Entity, &Pos)>().into_iter();
    let mut all: Vec<_> =
        all.map(|(entity, pos)| (entity, pos.x.to_bits(), pos.y.to_bits())).collect();
    all.sort();
    format!("{all:?}")
}

fn perform(
    trees: &[Rc<Node>],
    frames: impl IntoIterator<Item = Duration>,
) -> (String, String, usize) {
    perform_by(trees, |rig| frames.into_iter().for_each(|dt| rig.tick(dt)))
}

fn perform_by(trees: &[Rc<Node>], drive: impl FnOnce(&mut Rig)) -> (String, String, usize) {
    let mut rig = Rig::new();
    let (root, child) = (rig.director.clock(), rig.director.clock().child());
    let cast = Cast {
        actors: [(); ACTORS].map(|()| rig.actor()),
        clocks: [root.child(), child.child(), child],
        signal: Signal::new(),
        scripts: trees.iter().map(|tree| rig.spawn(play(Rc::clone(tree)))).collect(),
    };
    rig.director.insert_resource(cast);
    rig.director.insert_resource(root);
    drive(&mut rig);
    assert_eq!(rig.director.reports(), []);
    (rig.log(), snapshot(&mut rig.world), rig.director.len())
}

/// Frames that add up to `length`: empty, tiny, round and long ones.
fn random_frames(random: &mut Pcg32, length: Duration) -> Vec<Duration> {
    let (mut frames, mut left) = (Vec::new(), length);
    while !left.is_zero() {
        let micros = [
            0,
            250_000,
            random.next_u32() % 100,
            random.next_u32() % 40_000,
            random.next_u32() % 400_000,
        ];
        let frame = Duration::from_micros(micros[random.next_u32() as usize % 5].into()).min(left);
        frames.push(frame);
        left -= frame;
    }
    frames
}

#[test]
fn random_script_trees_give_the_same_log_and_world_at_any_frame_rate_and_when_skipped() {
    let mut events = 0;
    for seed in 0..400 {
        let mut random = Pcg32::seed_from_u64(seed);
        let trees: Vec<_> = (0..4).map(|_| grow(&mut random, 4)).collect();
        // Some runs stop in mid-action, and some play out.
        let length = LENGTH / [1, 8][seed as usize % 2];
        let in_one_step = perform(&trees, [length]);
        for _ in 0..2 {
            assert_eq!(
                perform(&trees, random_frames(&mut random, length)),
                in_one_step,
                "seed {seed}"
            );
        }
        let frames = random.next_u32() % 25;
        let skipped = perform_by(&trees, |rig| {
            rig.ticks(frames, 0.01);
            let rest = length - rig.director.clock().now();
            let scene = rig.spawn(wait(rest.as_micros() as f64 / 1e6));
            assert_eq!(
                rig.director.skip(&mut rig.world, &scene, |_, _| ()),
                downstage::Skipped::Ended
            );
        });
        assert_eq!(skipped, in_one_step, "seed {seed}, skipped");
        events += in_one_step.0.matches('@').count();
    }
    assert!(events > 30_000, "the trees did too little: {events} events");
}
