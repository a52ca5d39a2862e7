//! A game outside the checkout, for `install.sh` and `wasm.sh`. It succeeds if a scene is exact at
//! every frame rate, and a fault beside it does no harm.

use std::process::ExitCode;

use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;

const SCENE: &str = "repeat 80\nwait 125ms\nend\nwalkto player 3 0\nsetismoving lift true";
const WORLD: &str = "<Player><Position x='0' y='0'/></Player>
<Platform Id='lift' Speed='50'>
  <Position x='0' y='99'/><Path><point x='0' y='99'/><point x='500' y='99'/></Path>
</Platform>";

fn is_exact(fps: u32) -> bool {
    let (mut director, mut world) = (Director::new(), World::new());
    let book = Playbook::new(Verbs::new());
    let loaded = book.load([Source::new("a.scene", SCENE), Source::new("b.xml", WORLD)]);
    director.spawn(wait(f32::NAN));
    let scene = director.spawn(async move {
        book.script("main").await.ok()?;
        wait(1.0).await;
        Some((now().as_micros(), actor("lift")?.position()?))
    });
    (0..12 * fps).for_each(|_| director.tick(&mut world, 1.0 / f64::from(fps)));
    loaded.is_ok()
        && scene.take_result() == Some(Ok(Some((11_750_000, [50.0, 99.0]))))
        && director.reports().len() == 1
}

fn main() -> ExitCode {
    ExitCode::from([1, 7, 60, 144].into_iter().filter(|fps| !is_exact(*fps)).count() as u8)
}
