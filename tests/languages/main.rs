//! Translations, markup, voices, fonts and ink.

mod command;
mod drawing;
mod ink;
mod line_breaks;
mod markup;
mod po_files;
mod rig;
mod translation;
mod voices;
