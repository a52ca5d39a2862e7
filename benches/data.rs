//! The cost of loading data files. Each item is one line.

use divan::Bencher;
use downstage::data::{Playbook, Source, Verbs};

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
