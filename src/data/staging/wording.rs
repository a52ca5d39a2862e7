//! Giving the stage the files' languages, fonts and voices.

use std::rc::Rc;
use std::sync::Arc;

use crate::data::compile::file::File;
use crate::data::declarations::wording::VoiceFolder;
use crate::data::runtime::reports::warn;
use crate::stage::{Sound, with_stage};

/// `fresh` are those of the files that are new to this stage.
pub(super) fn apply(files: &[Rc<File>], fresh: &[&Rc<File>]) {
    let all = || files.iter().map(|file| &file.declarations.wording);
    with_stage(|stage| {
        for wording in fresh.iter().map(|file| &file.declarations.wording) {
            if let Some(language) = &wording.language {
                stage.set_source_language(language);
            }
            if let Some(po) = &wording.translation {
                stage.set_translation(Some(po.translation()));
            }
            if !wording.fonts.is_empty() {
                let fonts = all().flat_map(|wording| &wording.fonts);
                stage.fonts.replace(fonts.map(|(bytes, _)| Arc::clone(bytes)).collect());
            }
            if !wording.voices.is_empty() {
                let folders: Vec<_> = all().flat_map(|wording| wording.voices.clone()).collect();
                stage.set_voices(move |id, language| find_voice(&folders, id, language));
            }
        }
    });
}

fn find_voice(folders: &[Rc<VoiceFolder>], id: &str, language: Option<&str>) -> Option<Sound> {
    let mut clips = folders.iter().filter_map(|folder| Some((folder, folder.clip(id, language)?)));
    let (folder, clip) = clips.next()?;
    let read = folder.read(&clip)?;
    read.map_err(|cause| warn(format_args!("cannot read {}: {cause}", clip.display()))).ok()
}
