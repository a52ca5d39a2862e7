//! A game outside the checkout, for `wasm.sh`. It hashes the bits of every kind of number that
//! takes a sine or a power, so that wasm and native code can be compared.

use std::hash::{DefaultHasher, Hasher};
use std::process::ExitCode;

use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;
use downstage::toolkit::*;

const WORLD: &str = "<RopeSwing><Position x='9' y='9'/></RopeSwing>";
const EASES: [Ease; 6] = [
    Ease::InOutSine,
    Ease::InOutExpo,
    Ease::InOutElastic,
    Ease::InOutCirc,
    Ease::Spring(0.6),
    Ease::CubicBezier(0.3, -0.4, 0.6, 1.4),
];

fn xy(at: &mut Position) -> [&mut f32; 2] {
    [&mut at.x, &mut at.y]
}

async fn scene(book: Playbook) {
    book.set_up();
    let actor = || spawn_actor("dot", Sprite::new("dot"), [1.0, 2.0]);
    for ease in EASES {
        spawn(actor().move_x(77.7).over(3.0).ease(ease));
    }
    spawn(actor().tween_fields(xy).punch([9.0, 4.0], 7).over(3.0));
    spawn(actor().tween_fields(xy).curve_through([[50.0, 9.0], [3.0, 70.0]]).at_speed(31.0));
    spawn(actor().shake(5.0, 3.0));
    spawn(actor().emit(Effect::new(), 50.0));
}

fn hash() -> u32 {
    let (mut director, mut world, mut hasher) =
        (Director::new(), World::new(), DefaultHasher::new());
    let book = Playbook::new(Verbs::new());
    book.load([Source::new("a.xml", WORLD)]).unwrap();
    director.spawn(scene(book));
    for _ in 0..300 {
        director.tick(&mut world, 0.01);
        let view = View::new(&director, &world);
        let figures = view.figures().into_iter().map(|figure| figure.position);
        let particles = view.particles().into_iter().map(|particle| particle.position);
        for number in figures.chain(particles).flatten() {
            hasher.write_u32(number.to_bits());
        }
    }
    assert_eq!(director.reports(), []);
    hasher.finish() as u32
}

/// Natively it prints the hash. As wasm, which cannot print, it succeeds if its own is the same.
fn main() -> ExitCode {
    match option_env!("NATIVE_HASH") {
        Some(native) => ExitCode::from(u8::from(native != hash().to_string())),
        None => {
            println!("{}", hash());
            ExitCode::SUCCESS
        }
    }
}
