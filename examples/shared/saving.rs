//! Lets an example that saves build without the feature `save` too.

#[cfg(feature = "save")]
#[allow(unused_imports, reason = "not every example saves")]
pub use downstage::save::{saved_loop, side_effect};
use downstage::stage::prelude::*;

#[cfg(not(feature = "save"))]
pub async fn saved_loop<S>(mut state: S, body: impl AsyncFn(&mut S)) {
    loop {
        body(&mut state).await;
    }
}

#[cfg(not(feature = "save"))]
pub fn side_effect<O>(job: impl FnOnce() -> O) -> O {
    job()
}

/// A signal that a saved script may wait on.
pub fn saved_signal<T: Clone + serde::Serialize + serde::de::DeserializeOwned + 'static>()
-> Signal<T> {
    cfg_select! {
        feature = "save" => Signal::saved(),
        _ => Signal::new(),
    }
}

/// Fails if a save and a load after each `frame` change the game.
#[cfg(all(test, feature = "save"))]
pub fn check(
    prepare: fn(&mut Director) -> downstage::save::Saves,
    new_game: impl Fn(&mut Director, &mut World) -> Script,
    frame: impl Fn(&mut Director, &mut World, usize),
    count: usize,
) {
    let set_up = || {
        let mut director = Director::new();
        let saves = prepare(&mut director);
        director.allow_saving(saves);
        director
    };
    let new_game = |director: &mut Director, world: &mut World| _ = new_game(director, world);
    let frame = |director: &mut Director, world: &mut World, number| {
        frame(director, world, number);
        assert_eq!(director.reports(), []);
    };
    downstage::save::check(set_up, new_game, frame, count).unwrap();
}
