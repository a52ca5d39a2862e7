//! Random screenplays, which are saved as they play, and edited.

use crate::rig::*;

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) as usize % end
    }
}

fn seeds() -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else {
        return 0..40;
    };
    let (first, end) = text.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

/// `#` is a digit from 1 to 4.
const STATEMENTS: [&str; 28] = [
    "wait 0.#s",
    "wait 0.5s",
    "wait 0.5s",
    "note #",
    "note n",
    "random n 1 9#",
    "add n #",
    "walkto Ann # 1",
    "walkto Bob Ann",
    "jump Bob",
    "emote Ann !",
    "bark Bob \"{n}\"",
    "talk Ann \"# and {n}\"",
    "caption \"Act #\" 0.#s",
    "fadeout 0.#s",
    "panto Bob 0.#s",
    "panback 0.#s",
    "lock",
    "letterbox",
    "takeover Bob",
    "call helper #",
    "start helper #",
    "cancel helper",
    "pilot Bob pace",
    "hud score top \"{n}\"",
    "timedscript \"note(#)\" 0.#s",
    "emit bell",
    "set flag = n > #",
];

fn statement(random: &mut Random) -> String {
    let digit = (random.below(4) + 1).to_string();
    STATEMENTS[random.below(STATEMENTS.len())].replace('#', &digit)
}

fn block(random: &mut Random, depth: usize) -> String {
    let mut text = String::new();
    for _ in 0..1 + random.below(3) {
        let shape = if depth == 0 { 99 } else { random.below(12) };
        let mut inner = || block(random, depth - 1);
        text += &match shape {
            0 => format!("repeat 2\n{}end\n", inner()),
            1 => format!("if n % 2 = 0\n{}else\n{}end\n", inner(), inner()),
            2 => format!("together\ndo\n{}end\ndo\n{}end\nend\n", inner(), inner()),
            3 => format!("first\ndo\n{}end\nwaitfor bell\nwait until flag\nend\n", inner()),
            4 => format!("choice\noption \"A\"\n{}option \"B\"\n{}end\n", inner(), inner()),
            5 => format!("once\n{}end\n", inner()),
            _ => statement(random) + "\n",
        };
    }
    text
}

fn whole(main: &str) -> Playbook {
    screenplay(&format!(
        "actor Ann at 0 0\nactor Bob at 3 3\nscript main\n{main}set ended true
         script helper k\nwait 0.3s\nadd k 1\nwalkto Ann k 2\nnote k
         script pace\nloop\nwalkto self 5 3\nwalkto self 3 3\nend
         script unused\npilot Bob pace"
    ))
}

fn new_game(book: &Playbook) -> Game {
    let mut game = Game::new(book);
    game.stage().set_auto_play(true);
    game.stage().queue_answers([1, 0].repeat(200));
    game
}

#[test]
fn loads_change_nothing() {
    for seed in seeds() {
        let random = &mut Random(seed);
        let text = [(); 3].map(|()| block(random, 3)).concat();
        let book = whole(&text);
        let skips_at = random.below(80);
        let mut play = |loads: bool| {
            let mut game = new_game(&book);
            let mut states = Vec::new();
            for frame in 0..40 {
                if frame == skips_at {
                    downstage::stage::skip_current_scene(
                        &mut game.director,
                        &mut game.world,
                        |_, _| (),
                    );
                }
                if loads && random.below(3) == 0 {
                    game.reload();
                    game.stage().set_auto_play(true);
                }
                game.director.tick(&mut game.world, 0.17);
                states.push((game.state(), events()));
            }
            states
        };
        for (frame, (straight, loaded)) in play(false).iter().zip(&play(true)).enumerate() {
            assert_eq!(loaded, straight, "seed {seed}, frame {frame}\n{text}");
        }
    }
}

#[test]
fn an_edited_screenplay_plays_to_its_end_or_is_refused() {
    let mut loaded = 0;
    for seed in seeds() {
        let random = &mut Random(seed);
        let text = [(); 3].map(|()| block(random, 3)).concat();
        let mut edited = String::new();
        for line in text.lines() {
            let is_plain =
                STATEMENTS.iter().any(|it| it.split(' ').next() == line.split(' ').next());
            edited += &match random.below(8) {
                0 if is_plain => statement(random) + "\n",
                1 if is_plain => format!("{}{line}\n", block(random, 1)),
                _ => format!("{line}\n"),
            };
        }
        let mut game = new_game(&whole(&text));
        game.play(random.below(16) as f64 / 4.0);
        let mut game = match game.patch(&whole(&edited)) {
            Ok(game) => game,
            Err(error) => {
                assert!(error.to_string().contains("is gone"), "seed {seed}: {error}");
                continue;
            }
        };
        loaded += 1;
        game.reload();
        game.stage().set_auto_play(true);
        for _ in 0..600 {
            if !game.stage().var("ended").is_true() {
                game.play(1.0);
            }
        }
        assert!(game.stage().var("ended").is_true(), "seed {seed} stalls\n{text}\n{edited}");
        game.reload();
    }
    assert!(loaded * 10 > seeds().count() * 8, "only {loaded} were loaded");
}
