//! Words in a bubble over an actor's head.

use std::panic::Location;
use std::sync::Arc;

use hecs::Entity;

use crate::internal::{begin_effect, named_call, spawn_at};
use crate::stage::actor::ext::with_gestures;
use crate::stage::base::claims::{Claim, Claims};
use crate::stage::base::warnings::{Need, warn_lacks};
use crate::stage::components::gestures::Gestures;
use crate::stage::components::on_map::OnMap;
use crate::stage::components::sprite::Sprite;
use crate::stage::parts::dialogue::passage::reading_time;
use crate::stage::state::{fixed, with_stage};
use crate::stage::text::shown::ShownText;
use crate::stage::text::styled::StyledText;
use crate::stage::view::View;
use crate::util::CallSite;
use crate::{ActionExt, Seconds, wait};

/// The least seconds that a bark with no stated time shows for. Nobody is waiting to read it, so it
/// must last long enough to be noticed.
const SHORTEST: f64 = 2.0;

/// Words over an actor's head, from [`View::barks`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bark {
    /// Who says them.
    pub entity: Entity,
    /// The words, which have not been wrapped.
    pub text: Arc<str>,
    /// The point in the world that the bubble points at: the middle of the actor's top edge.
    pub head: [f32; 2],
    pub(crate) styled: StyledText,
}

impl View<'_> {
    /// The barks of the actors that show, in the order of their entities.
    pub fn barks(&self) -> Vec<Bark> {
        let mut found = Vec::new();
        for (entity, sprite, on) in &mut self.world.query::<(Entity, &Sprite, Option<&OnMap>)>() {
            if let Some(text) = sprite.gestures.barks.newest()
                && sprite.visible
                && self.shows(on)
            {
                let shift = if sprite.fixed { self.camera() } else { [0.0; 2] };
                found.push((entity, self.stage().language.fill_in(text), shift));
            }
        }
        for (entity, own, on) in &mut self.world.query::<(Entity, &Gestures, Option<&OnMap>)>() {
            if let Some(text) = own.barks.newest()
                && self.shows(on)
            {
                found.push((entity, self.stage().language.fill_in(text), [0.0; 2]));
            }
        }
        found.sort_by_key(|(entity, ..)| *entity);
        let place = |(entity, styled, shift): (Entity, StyledText, [f32; 2])| {
            let [x, y] = self.head_of(entity)?;
            let head = [x + shift[0], y + shift[1]];
            Some(Bark { entity, text: styled.text.as_str().into(), head, styled })
        };
        found.into_iter().filter_map(place).collect()
    }
}

/// Shows words in a bubble over an actor's head, in place of any that it is saying, and goes
/// straight on. The bubble outlasts the script, and goes after `secs` on the script's clock.
///
/// ```
/// use downstage::stage::{bark, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let baker = world.spawn((Position::new(0.0, 0.0), Sprite::new("baker")));
/// director.spawn(async move { bark(baker, "Flour!", 2.0) });
/// let counts = [1.9, 0.1].map(|dt| {
///     director.tick(&mut world, dt);
///     View::new(&director, &world).barks().len()
/// });
/// assert_eq!(counts, [1, 0]);
/// ```
#[track_caller]
pub fn bark(actor: Entity, text: &str, secs: impl Seconds) {
    shown_bark(actor, ShownText::parse(text), Some(secs.to_secs()));
}

/// With no `secs`, it shows for as long as it takes to read.
#[track_caller]
pub(crate) fn shown_bark(actor: Entity, text: ShownText, secs: Option<f64>) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    let text = fixed(text);
    let to_read = || with_stage(|stage| reading_time(&stage.language.fill_in(&text)));
    let secs = secs.unwrap_or_else(|| to_read().as_secs_f64().max(SHORTEST));
    let claim = with_gestures(actor, |gestures| {
        // An older bark must not come back when a shorter one ends.
        gestures.barks = Claims::default();
        gestures.barks.add(text)
    });
    let Some(claim) = claim else {
        return warn_lacks(actor, "bark", Need::Look);
    };
    let site = Location::caller();
    named_call(BARK, (claim, secs), |bark| show_bark(bark, site));
}

pub(crate) const BARK: &str = "downstage.bark";

pub(crate) fn show_bark((claim, secs): (Claim, f64), site: CallSite) {
    let show = async move {
        wait(secs).await;
        drop(claim);
    };
    spawn_at(site, show.located(site)).named("bark");
}
