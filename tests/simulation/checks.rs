//! What must hold after every frame.

use downstage::stage::SoundChange;
use downstage::stage::prelude::*;
use downstage::{AutoPilot, Report, ReportKind};

use crate::ledger::{self, Claim, Ledger, PERMITS};
use crate::level::{self, FAR_AWAY, Transform};

pub type Checked = Result<(), String>;

pub fn require(holds: bool, failure: &str) -> Checked {
    if holds { Ok(()) } else { Err(failure.to_owned()) }
}

/// Takes the reports and the sounds, as a host does before it saves. Returns them as text.
pub fn take_output(director: &mut Director) -> Result<String, String> {
    let reports = director.reports();
    let stage = Stage::of(director);
    let (changes, cues) = (stage.take_sound_changes(), stage.take_cues());
    ledger::with(|ledger| {
        ledger.voices.retain(|voice| !changes.contains(&SoundChange::Stop(*voice)));
        ledger.voices.extend(cues.iter().filter(|cue| &*cue.name == "voice").map(|cue| cue.id()));
        each_fault_gives_one_report(&reports, ledger)
    })?;
    let messages: Vec<_> = reports.iter().map(|report| &report.message).collect();
    Ok(format!("{messages:?} {changes:?} {cues:?}"))
}

pub fn all(director: &Director, world: &World) -> Checked {
    ledger::with(|ledger| {
        if let Some(failure) = ledger.failure.take() {
            return Err(failure);
        }
        nothing_outlives_its_script(director, world, ledger)?;
        permits_are_held_or_free(director, ledger)?;
        no_voice_outlives_its_script(ledger)?;
        huds_are_up_to_date(director, world)?;
        no_stranger_is_touched(director, world, ledger)
    })
}

fn is_users(file: &str) -> bool {
    file.starts_with("tests")
}

fn each_fault_gives_one_report(reports: &[Report], ledger: &mut Ledger) -> Checked {
    for report in reports {
        if !is_users(&report.file) {
            return Err(format!("a report names a line of the library: {report}"));
        }
        let fault = ledger.unreported.iter().position(|fault| report.message.contains(fault));
        match (report.kind, fault) {
            (ReportKind::Panic, Some(fault)) => _ = ledger.unreported.remove(fault),
            (ReportKind::Warning, None) => {}
            _ => return Err(format!("a report has no fault of its own: {report}")),
        }
    }
    require(ledger.unreported.is_empty(), "a fault gave no report")
}

fn nothing_outlives_its_script(director: &Director, world: &World, ledger: &Ledger) -> Checked {
    let is_claimed = |claim| ledger.entries.values().any(|entry| entry.claim == claim);
    let view = View::new(director, world);
    let stage = view.stage();
    let is_talking = is_claimed(Claim::Line) || is_claimed(Claim::Question);

    let all_run = ledger.entries.values().all(|entry| entry.script.is_running());
    require(all_run, "a script that has ended was not dropped")?;
    require(is_talking || view.dialogue().is_none(), "the box outlived its script")?;
    if is_claimed(Claim::Lock) {
        require(stage.is_input_locked(), "a lock was lost")?;
    } else {
        require(is_talking || !stage.is_input_locked(), "a lock outlived its script")?;
    }
    let is_handed_over = stage.handed_over().is_some();
    require(is_claimed(Claim::HandOver) || !is_handed_over, "a hand-over outlived its script")?;
    for (entity, _) in &mut world.query::<(Entity, &AutoPilot)>() {
        require(is_claimed(Claim::Hold(entity)), "a hold outlived its script")?;
    }
    Ok(())
}

fn permits_are_held_or_free(director: &Director, ledger: &Ledger) -> Checked {
    let with = |claim| ledger.entries.values().filter(move |entry| entry.claim == claim);
    let free = ledger.permits.as_ref().unwrap().available();
    let held = with(Claim::Permit).count();
    let is_wanted = with(Claim::WantsPermit).any(|entry| !director.is_paused(&entry.script));
    require(held + free == PERMITS, "a permit was made or lost")?;
    require(free == 0 || !is_wanted, "a running script waits while a permit is free")
}

fn no_voice_outlives_its_script(ledger: &Ledger) -> Checked {
    let wanted = ledger.entries.values().filter(|entry| entry.claim == Claim::Voice).count();
    require(ledger.voices.len() <= wanted, "a voice outlived its script")
}

fn huds_are_up_to_date(director: &Director, world: &World) -> Checked {
    let view = View::new(director, world);
    let steps = view.stage().var("steps").to_string();
    require(view.huds().iter().all(|hud| hud.text == steps), "a hud is out of date")
}

fn no_stranger_is_touched(director: &Director, world: &World, ledger: &Ledger) -> Checked {
    for &stranger in &ledger.strangers {
        let stranger = world.entity(stranger).map_err(|_| "a stranger was despawned")?;
        require(stranger.len() == 2, "a stranger was given a component")?;
        require(stranger.get::<&Transform>().unwrap().at == FAR_AWAY, "a stranger was moved")?;
        let sprite = stranger.get::<&Sprite>().unwrap();
        require(sprite.frame == level::sprite().frame, "a stranger was animated")?;
        require(sprite.visible, "a stranger was hidden")?;
    }
    let is_far = |at: [f32; 2]| at[0] < FAR_AWAY[0] / 10.0;
    let view = View::new(director, world);
    require(!is_far(view.camera()), "the camera went to a stranger")?;
    let far_particle = view.particles().iter().any(|particle| is_far(particle.position));
    require(!far_particle, "an emitter moved to a stranger")?;
    let speaker = view.dialogue().and_then(|dialogue| dialogue.speaker);
    require(speaker.is_none_or(|who| !ledger.strangers.contains(&who)), "a stranger speaks")?;
    let barks = view.barks();
    require(barks.iter().all(|bark| !ledger.strangers.contains(&bark.entity)), "a stranger barks")?;
    for &actor in &ledger.cast {
        if let Ok(transform) = world.get::<&Transform>(actor) {
            require(!is_far(transform.at), "an actor went to a stranger")?;
        }
    }
    let goes_far = view.routes().iter().flatten().any(|point| is_far(*point));
    require(!goes_far, "an actor walks to a stranger")
}

/// The inspector, and so a skip that gives up, names the user's waits and not the library's.
pub fn waits_name_the_users_lines(director: &Director) -> Checked {
    let is_ours = |name: &str| ["triggers", "animations", "stop_on_drop"].contains(&name);
    for script in director.inspect().iter().filter(|script| !is_ours(&script.name)) {
        if let Some(wait) = script.waits.iter().find(|wait| !is_users(&wait.file)) {
            return Err(format!("`{}` names a line of the library: {wait}", script.name));
        }
    }
    Ok(())
}
