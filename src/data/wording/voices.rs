//! Finding the lines that have no voice clip.

use std::rc::Rc;

use super::places;
use crate::data::compile::file::File;
use crate::data::declarations::wording::VoiceFolder;
use crate::data::text::diagnostic::{Problems, quoted};
use crate::data::text::shown::{Holder, Shown};

fn folders(files: &[Rc<File>]) -> Vec<&VoiceFolder> {
    files.iter().flat_map(|file| &file.declarations.wording.voices).map(Rc::as_ref).collect()
}

pub(super) fn check(
    files: &[Rc<File>],
    shown: &[Shown],
    language: Option<&str>,
    problems: &mut Problems,
) {
    let folders = folders(files);
    // A language with no folder of its own is meant to keep the original voices.
    let dubbed: Vec<_> =
        folders.iter().filter_map(|voices| Some((voices, voices.folder_for(language?)?))).collect();
    for text in shown.iter().filter(|text| text.holder.may_have_voice() && !folders.is_empty()) {
        let Some(id) = &text.template.id else {
            continue;
        };
        if dubbed.iter().any(|(voices, folder)| voices.clip_in(folder, id).is_some()) {
            continue;
        }
        let has_original = folders.iter().any(|voices| voices.clip(id, None).is_some());
        let place = match dubbed.first() {
            Some((_, folder)) => format!(" in {}", folder.display()),
            None if has_original => continue,
            None => String::new(),
        };
        let message = format!("there is no voice clip for {}{place}", quoted(id));
        // A line that is not dubbed yet plays in the original voice.
        let note = if has_original { Problems::warning } else { Problems::missing_file };
        note(problems, &text.file, text.span.clone(), message)
            .help(format_args!("record it as `{id}.ogg` or `{id}.wav`"));
    }
}

pub(super) fn progress(files: &[Rc<File>], shown: &[Shown]) -> Option<String> {
    let is_mute = |text: &&Shown| text.holder == Holder::Line && text.template.id.is_none();
    let mute: Vec<_> = shown.iter().filter(is_mute).collect();
    let has_voices = !folders(files).is_empty();
    (has_voices && !mute.is_empty())
        .then(|| format!("lines with no `id`, and so no voice: {}", places(&mute)))
}
