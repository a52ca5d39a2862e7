//! Playbooks in a save.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::declarations::backdrop::BACKDROP;
use super::declarations::placeholder;
use super::declarations::play::Region;
use super::playbook::Playbook;
#[cfg(feature = "ink")]
use super::runtime::ink::saving as ink;
use super::runtime::interpreter::resume::outlines_part;
use super::runtime::library::SavedLibraries;
use super::runtime::once::Remembered;
use super::staging::saving::{Additions, SavedStaging, add_calls};
use super::staging::{Home, Origin, Pickup};
use super::world::elements::creatures::Latch;
use super::world::elements::fixtures::{Door, Platform};
use super::world::elements::looks::Stuff;
use super::world::place::{Marker, Route};
use crate::internal::{decode, encode};
use crate::save::{Part, Saves};
use crate::stage::{Stage, with_stage};
use crate::toolkit::try_with_resource;
use crate::{init_resource, with_resource};

const PLAYBOOKS: &str = "downstage.playbooks";

#[derive(Serialize, Deserialize)]
struct SavedBooks {
    staging: SavedStaging,
    /// The sheets that were painted for want of art.
    painted: Vec<String>,
}

/// A director's resource during a load: what is left to do once the scripts are back.
#[derive(Default)]
struct Unfinished {
    additions: Vec<Additions>,
    painted: Vec<String>,
}

impl Saves {
    /// Saves a playbook's scripts, worlds and stories, and the [stage](Self::stage).
    ///
    /// They resume exactly, and their writers do nothing for it. The book must have the same files
    /// at a load, or patched ones: `docs/saving.md` says what each kind of edit leads to. Several
    /// books must be added in the same order each time.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    /// use downstage::save::{self, Saves};
    /// use downstage::stage::prelude::*;
    ///
    /// let book = Playbook::new(Verbs::new());
    /// book.load([Source::new("inn.scene", "wait 2s \n set rested true")])?;
    /// let set_up = || {
    ///     let mut director = Director::new();
    ///     director.allow_saving(Saves::new("inn", 1).playbook(&book));
    ///     director
    /// };
    /// let (mut director, mut world) = (set_up(), World::new());
    /// director.spawn(book.script("main"));
    /// director.tick(&mut world, 1.5);
    ///
    /// let mut loaded = save::load(&director.save(&mut world)?, set_up)?;
    /// loaded.director.tick(&mut loaded.world, 0.5);
    /// assert!(Stage::of(&mut loaded.director).var("rested").is_true());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn playbook(self, book: &Playbook) -> Self {
        let library = book.library();
        let saves = self.stage().extra(|SavedLibraries(all)| {
            if all.iter().all(|known| known.id() != library.id()) {
                all.push(library.clone());
            }
        });
        if saves.has_part(PLAYBOOKS) {
            return saves;
        }
        #[cfg(feature = "ink")]
        let saves = saves.part(ink::part());
        // The stage's changed tiles need the books' maps.
        add_calls(saves)
            .first_part(part())
            .part(outlines_part())
            .resource::<Remembered>("downstage.once")
            .component::<Door>("downstage.door")
            .component::<Home>("downstage.home")
            .component::<Latch>("downstage.latch")
            .component::<Marker>("downstage.marker")
            .component::<Origin>("downstage.origin")
            .component::<Pickup>("downstage.pickup")
            .component::<Platform>("downstage.platform")
            .component::<Region>("downstage.region")
            .component::<Route>("downstage.route")
    }
}

fn part() -> Part {
    let save = || {
        let painted = try_with_resource(|stage: &mut Stage| painted_sheets(stage))?;
        Some(encode(&SavedBooks { staging: SavedStaging::of_stage(), painted }))
    };
    let load = |text: &str| {
        let SavedBooks { staging, painted } = decode(text)?;
        let additions = staging.restore()?;
        init_resource(Unfinished::default);
        with_resource(|left: &mut Unfinished| *left = Unfinished { additions, painted });
        Ok(())
    };
    let finish = || {
        let left = try_with_resource(|left: &mut Unfinished| std::mem::take(left));
        let Unfinished { additions, painted } = left.unwrap_or_default();
        for sheet in painted {
            with_stage(|stage| paint(&sheet, stage));
        }
        additions.iter().for_each(Additions::put_on_stage);
    };
    Part {
        name: PLAYBOOKS.to_owned(),
        save: Rc::new(save),
        load: Rc::new(load),
        after_load: Some(Rc::new(finish)),
        carry_over: None,
    }
}

fn painted_sheets(stage: &Stage) -> Vec<String> {
    let is_painted = |name: &&str| name.starts_with("placeholder ") || *name == BACKDROP;
    stage.scenery.sheet_names().filter(is_painted).map(str::to_owned).collect()
}

fn paint(sheet: &str, stage: &mut Stage) {
    match Stuff::ALL.into_iter().find(|stuff| stuff.sheet_name().eq_ignore_ascii_case(sheet)) {
        Some(stuff) => stuff.add_to(stage),
        None if sheet == BACKDROP => stage.paint_backdrop(),
        None => placeholder::restore(sheet, stage),
    }
}
