//! The cost of loading and running data files.

use divan::Bencher;
use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;

fn main() {
    divan::main();
}

/// Scripts of ten lines, each with an actor, a variable and a label of its own.
#[divan::bench(args = [10_000, 100_000, 1_000_000], sample_count = 5)]
fn load_screenplay(bencher: Bencher<'_, '_>, lines: u32) {
    let script = |n| {
        format!(
            "script s{n}\nmoveto a{n} 4 6\ntop: add v{n} 1\nif v{n} < 3 and not done\ntalk a{n} \"Round {{v{n}}} begins.\"\n\
        walkto a{n} 5 12\ngoto top\nend\nwait 0.5s\ncall s{}\n",
            n / 2
        )
    };
    let text: String = (0..lines / 10).map(script).collect();
    bencher.counter(lines).bench_local(|| {
        Playbook::new(Verbs::new())
            .load([Source::new("long.scene", &*text)])
            .expect("it has no error")
    });
}

/// One frame of a world with 10,000 triggers, which 100 players cross at 300 pixels a second.
#[divan::bench(sample_count = 600)]
fn frame_of_triggers(bencher: Bencher<'_, '_>) {
    let trigger = |n: u32| {
        format!(
            "<TriggerArea><Area x='{}' y='{}' w='32' h='32'/><OnEnter>Add(entered, 1)</OnEnter></TriggerArea>",
            n % 100 * 64,
            n / 100 * 64
        )
    };
    let (book, mut director, mut world) =
        (Playbook::new(Verbs::new()), Director::new(), World::new());
    book.load([Source::new("w.xml", (0..10_000).map(trigger).collect::<String>())])
        .expect("it has no error");
    director.spawn(async move { book.set_up() });
    for row in 0..100_u8 {
        let actor = world
            .spawn((Position::new(f32::from(row), f32::from(row) * 64.0 + 8.0), Playable::new()));
        director.attach(actor, async move {
            for x in [6400.0, 0.0].into_iter().cycle() {
                actor.move_x(x).at_speed(300.0).await;
            }
        });
    }
    director.tick(&mut world, 0.0);
    bencher.bench_local(|| director.tick(&mut world, 1.0 / 60.0));
    assert!(Stage::of(&mut director).var("entered").number() > 100.0);
}

/// A frame of so many copies of a loop, in Rust and as a screenplay.
mod a_loop {
    use super::*;

    const COPIES: [u32; 2] = [100, 10_000];
    const TEXT: &str = "loop\nadd laps 1\nif laps < 0\nstop\nend\nwait 1\nend";

    fn frames<F: IntoFuture + 'static>(
        bencher: Bencher<'_, '_>,
        copies: u32,
        script: impl Fn() -> F,
    ) {
        let (mut director, mut world) = (Director::new(), World::new());
        (0..copies).for_each(|_| drop(director.spawn(script())));
        (0..9).for_each(|_| director.tick(&mut world, 1.0 / 60.0));
        assert_eq!(Stage::of(&mut director).var("laps").number(), f64::from(10 * copies));
        bencher.counter(copies).bench_local(|| director.tick(&mut world, 1.0 / 60.0));
    }

    #[divan::bench(args = COPIES, sample_count = 1000)]
    fn in_rust(bencher: Bencher<'_, '_>, copies: u32) {
        frames(bencher, copies, || async {
            loop {
                add_var("laps", 1);
                if var("laps").number() < 0.0 {
                    return;
                }
                wait(1.0 / 60.0).await;
            }
        });
    }

    #[divan::bench(args = COPIES, sample_count = 1000)]
    fn in_a_screenplay(bencher: Bencher<'_, '_>, copies: u32) {
        let book = Playbook::new(Verbs::new());
        book.load([Source::new("a.scene", TEXT)]).expect("it has no error");
        frames(bencher, copies, || book.script(&book.scripts()[0]));
    }
}

/// Work whose cost must grow in step with its size.
mod scaling {
    use super::*;

    const SIZES: [u32; 2] = [2_000, 20_000];

    /// The first instant of a screenplay.
    fn first_instant(bencher: Bencher<'_, '_>, text: &str) {
        let book = Playbook::new(Verbs::new());
        book.load([Source::new("a.scene", text)]).expect("it has no error");
        bencher.with_inputs(|| (Director::new(), World::new())).bench_local_refs(
            |(director, world)| {
                director.spawn(book.script("main"));
                director.tick(world, 0.0);
                assert_eq!(director.reports(), []);
            },
        );
    }

    /// So many cancels, among as many other scripts.
    #[divan::bench(args = SIZES, sample_count = 5)]
    fn cancel_by_name(bencher: Bencher<'_, '_>, count: u32) {
        let text = format!(
            "script main\nrepeat {count}\nstart w\nend\nrepeat {count}\nstart z\ncancel z\nend\n\
            script w\nwait 9s\nscript z\nwait 9s"
        );
        first_instant(bencher, &text);
    }

    #[divan::bench(args = SIZES, sample_count = 5)]
    fn declared_actors(bencher: Bencher<'_, '_>, count: u32) {
        let actors: String = (0..count).map(|n| format!("actor a{n} at {n} 0\n")).collect();
        let turns: String = (0..count).map(|n| format!("face a{n} north\n")).collect();
        first_instant(bencher, &(actors + &turns));
    }

    #[divan::bench(args = SIZES, sample_count = 5)]
    fn undeclared_actors(bencher: Bencher<'_, '_>, count: u32) {
        let lines = |n| format!("moveto a{n} {n} 0\nface a{n} north\n");
        first_instant(bencher, &(0..count).map(lines).collect::<String>());
    }
}

/// A thousand turns of a loop, with a verb and with an expression.
#[divan::bench(args = ["add n 1", "set n = n + 1", "set n = (n * 3 + 1) % 1000"])]
fn arithmetic(bencher: Bencher<'_, '_>, line: &str) {
    let book = Playbook::new(Verbs::new());
    book.load([Source::new("a.scene", format!("repeat 1000\n{line}\nend"))])
        .expect("it has no error");
    let (mut director, mut world) = (Director::new(), World::new());
    bencher.bench_local(|| director.run(&mut world, book.script("main")));
}
