//! The `downstage` command: plays, checks, runs, renders and edits screenplays and worlds.

#![forbid(unsafe_code)]

mod arguments;
mod explore;
mod outcome;
mod players;
mod presets;
mod production;
mod show;
mod supervisor;
mod timeline;
mod transcript;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use downstage::data::{Source, Verbs};

use crate::arguments::{Command, Files, Language};
use crate::production::Production;

/// How many faults there were, or why the command could not do its job.
type Faults = Result<usize, Box<dyn std::error::Error>>;

/// Unlike `eprintln!` it does not panic if nobody listens.
fn print_status(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes to the standard output. A reader that has had enough is no error.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn list_verbs() -> Faults {
    let verbs = Verbs::new();
    let width = verbs.iter().map(|(usage, _)| usage.chars().count()).max().unwrap_or(0);
    print(|out| {
        verbs.iter().try_for_each(|(usage, help)| writeln!(out, "{usage:width$}  {help}"))
    })?;
    Ok(0)
}

fn check(files: &Files, language: &Language, deny_warnings: bool) -> Faults {
    let (book, mut warnings) = production::load_counting_warnings(files, language)?;
    let scripts = book.scripts();
    if let Some(Err(reason)) = scripts.first().map(|first| book.check(first)) {
        print_status(format_args!("warning: the first script cannot run by default: {reason}"));
        warnings += 1;
    }
    print(|out| book.progress().iter().try_for_each(|sentence| writeln!(out, "{sentence}")))?;
    if deny_warnings && warnings > 0 {
        let plural = if warnings == 1 { "" } else { "s" };
        return Err(format!("{warnings} warning{plural}, with `--deny-warnings`").into());
    }
    print(|out| {
        writeln!(
            out,
            "no errors in {} script{}",
            scripts.len(),
            if scripts.len() == 1 { "" } else { "s" }
        )
    })?;
    Ok(0)
}

fn list_lines(files: &Files, output: Option<&Path>, merge: Vec<PathBuf>) -> Faults {
    let book = production::load(files, &Language::default())?;
    let pot = book.lines(merge.iter().map(Source::file))?;
    let Some(path) = output else {
        print(|out| out.write_all(pot.as_bytes()))?;
        return Ok(0);
    };
    production::check_output(path, [book.paths(), merge].concat())?;
    if path.exists() && path.extension().is_some_and(|extension| extension == "po") {
        let problem = format!("{} may be a translation; write a `.pot` instead\n", path.display());
        return Err(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, problem).into());
    }
    downstage::player::write_file(path, |out| out.write_all(pot.as_bytes()))
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    print_status(format_args!("wrote {}", path.display()));
    Ok(0)
}

#[cfg(feature = "editor")]
fn edit(level: &Path, others: Vec<PathBuf>) -> Faults {
    downstage::editor::Editor::new(&production::blank_book()).beside(others).edit(level)?;
    Ok(0)
}

#[cfg(not(feature = "editor"))]
fn edit(_: &Path, _: Vec<PathBuf>) -> Faults {
    Err("this build has no editor; in the source folder, run `cargo install --path . \
        --features editor`"
        .into())
}

#[cfg(feature = "lsp")]
fn serve() -> Faults {
    downstage::lsp::serve(&production::blank_book())?;
    Ok(0)
}

#[cfg(not(feature = "lsp"))]
fn serve() -> Faults {
    Err("this build has no language server; in the source folder, run `cargo install --path . \
        --features lsp`"
        .into())
}

fn obey(command: Command) -> Faults {
    match command {
        Command::Play { scene, record } => show::play(scene, record.as_deref()),
        Command::Check { files, language, deny_warnings } => {
            check(&files, &language, deny_warnings)
        }
        Command::Lines { files, output, merge } => list_lines(&files, output.as_deref(), merge),
        Command::Run { scene, unattended, json, trace } => {
            let production = Production::new(&scene)?.unattended(&unattended)?;
            if let Some(trace) = &trace {
                production.check_output(trace)?;
            }
            timeline::run(&production, &unattended, json, trace.as_deref())
        }
        Command::Explore { scene, limits } => explore::explore(&scene, &limits),
        Command::Render(render) => {
            let unattended = render.unattended()?;
            let production = Production::new(&render.scene)?.unattended(&unattended)?;
            production.check_output(&render.output)?;
            show::render(&production, &unattended, &render.output)
        }
        Command::Graph(files) => {
            let dot = production::load(&files, &Language::default())?.graph().to_dot();
            Ok(print(|out| out.write_all(dot.as_bytes())).map(|()| 0)?)
        }
        Command::Edit { level, others } => edit(&level, others),
        Command::Verbs => list_verbs(),
        Command::Lsp { stdio: _ } => serve(),
    }
}

fn main() -> ExitCode {
    match obey(Command::parse()) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) if error.is::<explore::Unfinished>() => ExitCode::from(explore::UNFINISHED),
        Err(error) => {
            if let Some(wrong_call) = error.downcast_ref::<clap::Error>() {
                wrong_call.exit();
            }
            print_status(format_args!(
                "{}{error}",
                if error.is::<downstage::data::LoadError>() { "" } else { "error: " }
            ));
            ExitCode::FAILURE
        }
    }
}
