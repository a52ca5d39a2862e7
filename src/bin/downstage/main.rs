//! The `downstage` command: plays, checks, runs, renders, edits and packs screenplays and worlds.

#![forbid(unsafe_code)]

mod arguments;
#[cfg(feature = "save")]
mod check_saves;
mod explore;
mod log;
mod outcome;
mod pack;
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

use crate::arguments::{Command, Files, Language, Run};
use crate::log::Log;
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

fn write_output(path: &Path, bytes: &[u8]) -> Result<(), String> {
    downstage::player::write_file(path, |out| out.write_all(bytes))
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()))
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
    write_output(path, pot.as_bytes())?;
    print_status(format_args!("wrote {}", path.display()));
    Ok(0)
}

/// The production for `run`, whose outputs are known to replace nothing that they should not.
fn production_for(run: &Run) -> Result<Production, Box<dyn std::error::Error>> {
    run.start.warn_of_unused(&run.scene);
    let mut production =
        Production::new(&run.scene)?.unattended(&run.unattended)?.loading(&run.start)?;
    if run.check_saves {
        production = production.saving("--check-saves")?;
    }
    if let Some(path) = &run.save {
        production = production.saving("--save")?;
        production.check_save_output(path)?;
    }
    if let Some(path) = &run.trace {
        production.check_output(path)?;
    }
    if run.save.is_some() && run.save == run.trace {
        let problem = "`--save` and `--trace` name the same file; choose another name\n";
        return Err(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, problem).into());
    }
    Ok(production)
}

fn run(run: &Run) -> Faults {
    let production = production_for(run)?;
    let log = Log::of(&production.book).tracing(run.trace.is_some());
    let outcome = outcome::perform(&production, &run.unattended, &log, run.save.is_some())?;
    if let Some(path) = &run.trace {
        downstage::player::write_file(path, |out| write!(out, "{}", outcome.trace))
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    }
    timeline::show(&outcome, &log.take(), &run.unattended, run.json)?;
    #[cfg(feature = "save")]
    if run.check_saves {
        check_saves::check(&production, &run.unattended, outcome.length)?;
    }
    if let Some((path, save)) = run.save.as_ref().zip(outcome.save) {
        let bytes = save.map_err(|cause| format!("cannot save {}: {cause}", path.display()))?;
        write_output(path, &bytes)?;
    }
    Ok(outcome.reports.faults)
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
        Command::Play { scene, start, release: true, .. } => show::play_release(scene, start),
        Command::Play { scene, start, record, .. } => show::play(scene, start, record.as_deref()),
        Command::Pack(options) => pack::pack(&options),
        Command::Check { files, language, deny_warnings } => {
            check(&files, &language, deny_warnings)
        }
        Command::Lines { files, output, merge } => list_lines(&files, output.as_deref(), merge),
        Command::Run(options) => run(&options),
        Command::Explore { scene, limits } => explore::explore(&scene, &limits),
        Command::Render(render) => {
            let unattended = render.unattended()?;
            render.start.warn_of_unused(&render.scene);
            let production = Production::new(&render.scene)?.unattended(&unattended)?;
            let production = production.loading(&render.start)?;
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
    let outcome = match pack::packed::find() {
        Some(folder) => pack::packed::play(&folder),
        None => obey(Command::parse()),
    };
    match outcome {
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
