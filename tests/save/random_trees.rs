//! Random scripts give the same events and the same world, bit for bit, wherever they are saved.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::rc::Rc;

use downstage::{At, Rerun};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::rig::*;

const FRAMES: usize = 30;

/// Games with a rare meeting of groups, loops, halts and panics.
const RARE: [u64; 8] = [69, 91, 382, 651, 1774, 2093, 2398, 4510];

#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
enum Kind {
    Wait, WaitFrames, WaitUntilTime, Until, EachFrame, EntityUntil, EntityEachFrame, Tween, Emit,
    Hear, HearEven, AwaitScript, Despawned, Read, Set, Cancel, Pause, Resume, PauseClock,
    ResumeClock, Scale, Despawn, Panic, Named,
    Sequence, Join, Select, Unordered, Alongside, Timeout, Unless, Spawn, Branch, Attach,
    AwaitChild, TakeOver, PauseGuard, CancelGuard, Acquire, Listen, Defer, Time, Loop, Queue, List,
    Graph,
}

struct Node {
    kind: Kind,
    /// Names the node in events, and picks its actor, clock, script, field and easing.
    id: usize,
    secs: f32,
    children: Vec<Rc<Node>>,
}

impl std::fmt::Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut tuple = f.debug_tuple(&format!("{:?} {} {}s", self.kind, self.id, self.secs));
        for child in &self.children {
            tuple.field(child);
        }
        tuple.finish()
    }
}

fn grow(random: &mut Pcg32, depth: u32) -> Rc<Node> {
    use Kind::*;
    #[rustfmt::skip]
    const LEAVES: &[(usize, Kind)] = &[
        (24, Wait), (6, WaitFrames), (3, WaitUntilTime), (4, Until), (3, EachFrame),
        (3, EntityUntil), (3, EntityEachFrame), (24, Tween), (10, Emit), (5, Hear), (2, HearEven),
        (3, AwaitScript), (1, Despawned), (6, Read), (2, Set), (2, Cancel), (3, Pause), (6, Resume),
        (1, PauseClock), (4, ResumeClock), (3, Scale), (1, Despawn), (1, Panic), (2, Named),
    ];
    #[rustfmt::skip]
    const GROUPS: &[Kind] = &[
        Sequence, Sequence, Sequence, Join, Join, Select, Unordered, Alongside, Timeout, Unless,
        Spawn, Branch, Attach, AwaitChild, TakeOver, PauseGuard, CancelGuard, Acquire, Listen,
        Defer, Time, Loop, Loop, Queue, List, Graph,
    ];
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (kind, count) = if depth == 0 || below(10) == 0 {
        let leaves = LEAVES.iter().flat_map(|(weight, kind)| std::iter::repeat_n(*kind, *weight));
        let leaves: Vec<_> = leaves.collect();
        (leaves[below(leaves.len())], 0)
    } else if depth == 1 && below(20) == 0 {
        // A long group polls only the members that were woken.
        ([Join, Select][below(2)], 10)
    } else {
        (GROUPS[below(GROUPS.len())], 2 + below(2))
    };
    // Few lengths, so that deadlines often tie.
    let secs = [0.0, 0.05, 0.1, 0.1, 0.2, 0.3, 0.77][below(7)];
    let id = below(100_000);
    let children = (0..count).map(|_| grow(random, depth - 1)).collect();
    Rc::new(Node { kind, id, secs, children })
}

/// What all the scripts of a game share.
#[derive(Clone, Serialize, Deserialize)]
struct Props {
    cast: Cast,
    clocks: [Clock; 2],
    tokens: Semaphore,
}

#[derive(Default, Serialize, Deserialize)]
struct Scripts(Vec<Script>);

/// Logs with no entry in the journal, which would hide a poll that leaves no trace of its own.
fn note(what: String) {
    EVENTS.with_borrow_mut(|events| events.push(what));
}

async fn tween(actor: Entity, id: usize, secs: f32) -> Outcome {
    let target = (id % 100) as f32 + 0.37;
    let secs = secs + 0.05;
    let ease = [Ease::Linear, Ease::InOutSine, Ease::OutBack][id / 11 % 3];
    let corners = [[target, 0.0], [0.0, target]];
    match id / 101 % 12 {
        0 | 1 => actor.tween(x).to(target).over(secs).ease(ease).await,
        2 => actor.tween(y).by(target).over(secs).ease(ease).await,
        3 => actor.tween_fields(xy).to([target, -target]).over(secs).await,
        4 => actor.tween_fields(xy).to([-target, target]).at_speed(150.0).await,
        5 => actor.tween(x).from(3.0).to(target).over(secs).yoyo().repeat(2).await,
        6 => actor.tween(y).to(target).over(secs).looping().await,
        7 => actor.tween_fields(xy).through(corners).at_speed(300.0).await,
        8 => actor.tween_fields(xy).curve_through(corners).over(secs).await,
        9 => actor.tween(x).punch(target, 3).over(secs).await,
        10 => actor.tween(y).turn_to_degrees(target * 9.0).over(secs).await,
        _ => tween_resource(|score: &mut Score| &mut score.0).by(target).over(secs).await,
    }
}

type Action = Pin<Box<dyn Future<Output = ()>>>;

fn play(props: &Rc<Props>, node: &Rc<Node>) -> Action {
    let (props, node) = (Rc::clone(props), Rc::clone(node));
    Box::pin(async move {
        let name = format!("{:?} {}", node.kind, node.id);
        let result = match node.children.is_empty() {
            true => play_leaf(&props, &node).await,
            false => play_group(&props, &node).await,
        };
        match node.id % 3 {
            0 => log(format!("{name} gives {result}")),
            _ => note(format!("{name} gives {result}")),
        }
    })
}

fn sequence(props: &Rc<Props>, nodes: &[Rc<Node>]) -> Action {
    let actions: Vec<_> = nodes.iter().map(|node| play(props, node)).collect();
    Box::pin(async {
        for action in actions {
            action.await;
        }
    })
}

fn pick_script(id: usize) -> Script {
    side_effect(|| with_resource(|Scripts(all)| all[id % all.len()].clone()))
}

fn enlist(script: Script) {
    side_effect(|| with_resource(|Scripts(all)| all.push(script)));
}

fn shown(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

async fn play_leaf(props: &Props, &Node { kind, id, secs, .. }: &Node) -> String {
    let Cast { hero, troll, bell, .. } = &props.cast;
    let (actor, clock) = ([*hero, *troll][id / 5 % 2], &props.clocks[id / 7 % 2]);
    let least = (id % 50) as f32;
    match kind {
        Kind::WaitFrames => shown(wait_frames(1 + id as u32 % 3).await),
        Kind::EachFrame => {
            let mut passed = 0.0;
            let step = |dt| {
                passed += dt;
                if passed > secs { ControlFlow::Break(passed) } else { ControlFlow::Continue(()) }
            };
            shown(each_frame(step).await)
        }
        Kind::EntityUntil => shown(actor.until(move |pos: &Pos| pos.x >= least).await),
        Kind::EntityEachFrame => {
            let step = move |pos: &mut Pos, dt: f32| {
                pos.y = pos.y * 0.9 + dt * least;
                if pos.x >= least { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            shown(actor.each_frame(step).await)
        }
        Kind::Tween => shown(tween(actor, id, secs).await),
        Kind::Hear => shown(bell.next().await),
        Kind::HearEven => shown(bell.next_where(|value| value % 2 == 0).await),
        Kind::AwaitScript => shown(pick_script(id).await),
        Kind::Read => shown((actor.get::<Pos>(), now(), pick_script(id).is_running())),
        _ => {
            match kind {
                Kind::Wait => wait(secs).await,
                Kind::WaitUntilTime => wait_until_time(3.0 * secs).await,
                Kind::Until => until(|| x_of(actor) >= least).await,
                Kind::Despawned => actor.despawned().await,
                Kind::Emit => bell.emit(id as u32),
                Kind::Set => actor.set(Pos { x: secs, y: -secs }),
                Kind::Cancel => pick_script(id).cancel(),
                Kind::Pause => pick_script(id).pause(),
                Kind::Resume => pick_script(id).resume(),
                Kind::PauseClock => clock.pause(),
                Kind::ResumeClock => clock.resume(),
                Kind::Scale => clock.set_scale(0.3 + secs * 2.0),
                Kind::Despawn => actor.despawn(),
                Kind::Named => enlist(branch(saved("tree", (props.clone(), id as u64, 1)))),
                // Unlike `panic!`, this prints nothing.
                _ => std::panic::resume_unwind(Box::new("on purpose")),
            }
            String::new()
        }
    }
}

async fn play_group(props: &Rc<Props>, node: &Node) -> String {
    let Node { kind, id, secs, .. } = *node;
    let actor = [props.cast.hero, props.cast.troll][id / 5 % 2];
    let mut members: Vec<_> = node.children.iter().map(|child| play(props, child)).collect();
    let children = sequence(props, &node.children);
    match kind {
        Kind::Join => drop(join(members).await),
        Kind::Select => return shown(select(members).await.0),
        Kind::Unordered => {
            members.into_iter().collect::<FuturesUnordered<_>>().collect::<()>().await;
        }
        Kind::Alongside => members.remove(0).alongside(members).await,
        Kind::Timeout => return shown(children.timeout(secs).await),
        Kind::Unless => return shown(children.unless(|| x_of(actor) > 40.0).await),
        Kind::Spawn => enlist(spawn(children).on_clock(&props.clocks[id / 7 % 2])),
        Kind::Branch => enlist(branch(children)),
        Kind::Attach => enlist(actor.attach(children)),
        Kind::AwaitChild => {
            let child = spawn(async move {
                children.await;
                id
            });
            enlist(child.handle());
            wait(secs).await;
            return shown(child.await);
        }
        Kind::TakeOver => holding(actor.take_over(), children).await,
        Kind::PauseGuard => holding(pick_script(id).pause_guard(), children).await,
        Kind::CancelGuard => holding(pick_script(id).cancel_on_drop(), children).await,
        Kind::Acquire => holding(props.tokens.acquire().await, children).await,
        Kind::Defer => holding(defer(move || log(format!("guard {id}"))), children).await,
        Kind::Listen => {
            let mut listener = props.cast.bell.listen();
            children.await;
            return shown((listener.next().await, listener.next().timeout(secs).await));
        }
        Kind::Time => {
            let stopwatch = downstage::Stopwatch::start();
            children.await;
            return shown(stopwatch.elapsed());
        }
        Kind::Loop => {
            let body = async |count: &mut usize| {
                *count += 1;
                sequence(props, &node.children).await;
                if *count > id % 4 { ControlFlow::Break(*count) } else { ControlFlow::Continue(()) }
            };
            return shown(saved_loop(0, body).await);
        }
        Kind::Queue => run_queue(members, secs).await,
        Kind::List => run_list(members, secs).await,
        Kind::Graph => run_graph(props, node).await,
        _ => children.await,
    }
    String::new()
}

async fn holding<G>(_guard: G, action: Action) {
    action.await;
}

async fn run_queue(mut members: Vec<Action>, secs: f32) {
    let (queue, late) = (Queue::new(), members.remove(0));
    for member in members {
        queue.push(member);
    }
    let push_late = async {
        wait(secs).await;
        queue.push(late);
    };
    queue.clone().alongside(push_late).await;
}

async fn run_list(mut members: Vec<Action>, secs: f32) {
    let list = List::new();
    list.listen(members.remove(0));
    let members: Vec<_> = members.into_iter().map(|member| list.add(member)).collect();
    let blink = async {
        wait(secs).await;
        members[0].disable();
        wait(secs).await;
        members[0].enable();
    };
    list.clone().alongside(blink).await;
}

async fn run_graph(props: &Rc<Props>, node: &Node) {
    let graph = EventGraph::new();
    let rerun = [Rerun::Ignore, Rerun::Restart, Rerun::Queue, Rerun::Copy][node.id / 13 % 4];
    for (name, child) in ["a", "b", "c"].into_iter().zip(&node.children) {
        let (props, child) = (Rc::clone(props), Rc::clone(child));
        graph.add(name, move || play(&props, &child)).unwrap().rerun(rerun);
        if name != "a" {
            graph.link("a", At::Start, node.secs, name).link("a", At::Finish, 0.1, name);
        }
    }
    graph.start("a").unwrap();
    graph.await;
}

fn tree((props, seed, depth): (Props, u64, u32)) -> Action {
    play(&Rc::new(props), &grow(&mut Pcg32::seed_from_u64(seed), depth))
}

/// The seed and the depth of each tree that a game begins with.
fn first_trees(seed: u64) -> Vec<(u64, u32)> {
    let mut random = Pcg32::seed_from_u64(seed);
    (0..1 + seed % 4).map(|_| (random.next_u64(), 1 + seed as u32 / 4 % 4)).collect()
}

fn saves<F: Future + 'static>(tree: impl Fn((Props, u64, u32)) -> F + 'static) -> Saves {
    saves_with(|_| async {}).script("tree", tree).resource::<Scripts>("scripts")
}

/// Plays a seed's game, and calls `before_frame` with each frame's number. Returns its events.
fn play_game(seed: u64, saves: Saves, before_frame: impl Fn(&mut Game, usize)) -> Vec<String> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut game = Game::new(saves);
    let cast = game.cast();
    let clocks = [cast.clock.clone(), cast.clock.child()];
    let props = Props { cast, clocks, tokens: Semaphore::new(1) };
    let mut scripts = Vec::new();
    for (seed, depth) in first_trees(seed) {
        random.next_u64();
        scripts.push(game.director.spawn(saved("tree", (props.clone(), seed, depth))));
    }
    game.director.insert_resource(Scripts(scripts));
    let mut events = Vec::new();
    for frame in 0..FRAMES {
        let Scripts(scripts) = game.director.resource().unwrap();
        let script = &scripts[random.next_u32() as usize % scripts.len()];
        match random.next_u32() % 60 {
            0 => script.cancel(),
            1 => script.pause(),
            2..9 => script.resume(),
            9..14 => game.cast().bell.emit(frame as u32),
            14 => drop(game.world.despawn(game.cast().troll)),
            _ => {}
        }
        before_frame(&mut game, frame);
        // A replay repeats what `note` does.
        EVENTS.take();
        game.tick([0, 25, 25, 50, 100, 400][random.next_u32() as usize % 6]);
        events.extend(EVENTS.take());
        events.extend(game.reports().iter().map(|message| format!("report: {message}")));
        events.push(format!("after frame {frame}: {}", game.state()));
    }
    events
}

/// Returns how many events the scripts had.
fn compare(seed: u64) -> usize {
    let straight = play_game(seed, saves(tree), |_, _| ());
    for gap in [1, 2 + seed as usize % 9] {
        let loaded = play_game(seed, saves(tree), |game, frame| {
            if (frame + 1) % gap == 0 {
                game.reload();
            }
        });
        let same = straight.iter().zip(&loaded).take_while(|(a, b)| a == b).count();
        let around = |events: &[String]| {
            events[same.saturating_sub(3)..events.len().min(same + 3)].join("\n")
        };
        assert!(
            straight == loaded,
            "seed {seed} gives\n{}\nand with a load every {gap} frames it gives\n{}",
            around(&straight),
            around(&loaded)
        );
    }
    straight.len() - FRAMES
}

#[test]
fn random_script_trees_play_the_same_wherever_they_are_saved() {
    let (mut events, mut failed) = (0, Vec::new());
    for seed in seeds(50).chain(RARE) {
        match catch_unwind(AssertUnwindSafe(|| compare(seed))) {
            Ok(count) => events += count,
            Err(_) => {
                for (own_seed, depth) in first_trees(seed) {
                    eprintln!(
                        "seed {seed}: {:?}",
                        grow(&mut Pcg32::seed_from_u64(own_seed), depth)
                    );
                }
                failed.push(seed);
            }
        }
    }
    assert_eq!(failed, [0; 0], "these seeds failed");
    assert!(events > 10 * seeds(50).count(), "the trees did too little: {events} events");
}

/// The same tree, with other lengths and other kinds in some of its nodes.
fn edit(node: &Node, patch: usize) -> Rc<Node> {
    let children: Vec<_> = node.children.iter().map(|child| edit(child, patch)).collect();
    let (kind, secs) = match (node.id / 17 + patch) % 10 {
        _ if patch == 0 => (node.kind, node.secs),
        0 => (node.kind, node.secs + 0.05),
        1 if children.is_empty() => (Kind::Read, node.secs),
        1 => (Kind::Join, node.secs),
        _ => (node.kind, node.secs),
    };
    Rc::new(Node { kind, id: node.id, secs, children })
}

/// Each tree is in a loop, so that most changes can be repaired.
fn patched_saves(patch: usize) -> Saves {
    saves(move |(props, seed, depth)| {
        let (props, tree) = (Rc::new(props), grow(&mut Pcg32::seed_from_u64(seed), depth));
        let tree = edit(&tree, patch);
        saved_loop((), async move |()| join((play(&props, &tree), wait(1.0))).await.0)
    })
}

#[test]
fn a_game_that_loads_into_edited_trees_plays_on_and_can_be_saved_again() {
    let restarts = std::cell::Cell::new(0);
    for seed in seeds(20) {
        let patch_or_reload = |game: &mut Game, frame: usize| match frame % 6 {
            4 => match Game::load(&game.save(), patched_saves(frame)) {
                Ok((patched, restarted)) => {
                    restarts.set(restarts.get() + restarted.len());
                    *game = patched;
                }
                Err(error) => assert!(matches!(error, Error::Changed(_)), "seed {seed}: {error}"),
            },
            1 | 5 => game.reload(),
            _ => {}
        };
        let play = || play_game(seed, patched_saves(0), patch_or_reload);
        let events = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| panic!("seed {seed}"));
        let is_fault =
            |event: &&String| event.starts_with("report") && !event.contains("on purpose");
        assert_eq!(events.iter().find(is_fault), None, "seed {seed}");
    }
    assert!(restarts.get() >= seeds(20).count(), "the edits did too little");
}
