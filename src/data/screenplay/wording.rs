//! The declarations `markup`, `language`, `font` and `voices`.

use super::declare::Declarer;
use super::rest_of_line::RestOfLine;
use crate::data::declarations::wording::VoiceFolder;
use crate::data::text::diagnostic::{ParseError, quoted};
use crate::data::text::source::read_limited;
use crate::stage::text::locale::Locale;

impl Declarer<'_> {
    pub(super) fn markup(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        self.declarations.wording.has_markup = rest.next("`on` or `off`", |token| {
            (token.is("on") || token.is("off")).then(|| token.is("on"))
        })?;
        Ok(())
    }

    pub(super) fn language(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let code = rest.next("the code of a language, such as `ru`", |token| {
            Locale::new(token.raw).is_known().then_some(token.raw)
        })?;
        self.declarations.wording.language = Some(code.to_owned());
        Ok(())
    }

    pub(super) fn font(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let written = rest.raw("a file's name in quotes")?;
        let (path, span) = (self.find(written), rest.last.span.clone());
        match self.media.assets.open(&path).and_then(read_limited) {
            Ok(bytes) => self.declarations.wording.fonts.push((bytes.into(), span)),
            Err(cause) => {
                self.problems
                    .missing_file(
                        self.text,
                        span,
                        format_args!("cannot read {}: {cause}", quoted(written)),
                    )
                    .help("the other fonts stand in for it");
            }
        }
        Ok(())
    }

    pub(super) fn voices(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let written = rest.raw("a folder's name in quotes")?;
        let path = self.find(written);
        if self.media.assets.lacks_folder(&path) {
            let message = format!("there is no folder {}", quoted(written));
            self.problems
                .missing_file(self.text, rest.last.span.clone(), message)
                .help("the path starts from the folder of this file");
        }
        self.declarations.wording.voices.push(VoiceFolder::new(path, self.media).into());
        Ok(())
    }
}
