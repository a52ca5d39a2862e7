//! Fitting a save to code that has changed.
//!
//! A replay that does not fit its journal has left futures in unknown states. So the director is
//! thrown away, the journals are cut back to a point that must fit, and the load is tried again.

use std::collections::HashSet;

use super::error::Error;
use super::file::Body;
use crate::director::api::functions::report_warning;
use crate::director::diagnostics::Report;
use crate::director::journal::call_with;
use crate::director::journal::entry::{Number, Role};
use crate::director::journal::recorder::Recorder;
use crate::director::journal::registry::IfChanged;
use crate::director::journal::replay::Misfit;

#[derive(PartialEq)]
enum Repair {
    /// An iteration that was under way starts again from its state.
    Restart,
    /// A finished iteration is dropped, with the scripts that it had started.
    Drop,
    /// One of our own calls is dropped, and made again after the load.
    Repeat { name: String, arguments: String },
}

#[derive(Default)]
pub(super) struct Repairs(Vec<(Number, Repair, Report)>);

impl Repairs {
    pub fn plan(
        &mut self,
        recorder: &Recorder,
        misfits: Vec<Misfit>,
        refuses: bool,
    ) -> Result<(), Error> {
        let mut refusals = Vec::new();
        let mut planned = HashSet::new();
        for Misfit { scope, mut report, is_fatal } in misfits {
            let Some((scope, repair)) = find(recorder, scope).filter(|_| !is_fatal && !refuses)
            else {
                refusals.push(report);
                continue;
            };
            report.message += match repair {
                Repair::Restart | Repair::Repeat { .. } => "; what was under way starts again",
                Repair::Drop => "; the scripts that it had started there are gone",
            };
            if planned.insert(scope) {
                self.0.push((scope, repair, report));
            }
        }
        if refusals.is_empty() { Ok(()) } else { Err(Error::Changed(refusals)) }
    }

    pub fn apply(&self, body: &mut Body) {
        let mut branches = HashSet::new();
        for (id, repair, _) in &self.0 {
            if *repair != Repair::Restart {
                body.journals.remove(*id);
                continue;
            }
            branches.extend(body.journals.clear(*id));
            if let Some(Role::Iteration { began_in, .. }) =
                body.journals.get_mut(*id).map(|it| &mut it.role)
            {
                *began_in = None;
            }
        }
        body.engine.retain_tasks(|task| !branches.contains(&task.status));
    }

    pub fn calls_to_repeat(&self, recorder: &Recorder) -> Vec<Box<dyn FnOnce()>> {
        let mut jobs: Vec<Box<dyn FnOnce()>> = Vec::new();
        for (_, repair, _) in &self.0 {
            if let Repair::Repeat { name, arguments } = repair
                && let Some(call) = recorder.registry().calls.get(name).cloned()
            {
                let (name, arguments) = (name.clone(), arguments.clone());
                jobs.push(Box::new(move || {
                    let run = || (call.run)(&arguments);
                    let result =
                        Recorder::current().map(|it| call_with(&it, &name, arguments.clone(), run));
                    if let Some(Err(reason)) = result {
                        report_warning(reason);
                    }
                }));
            }
        }
        jobs
    }

    pub fn into_reports(self) -> Vec<Report> {
        self.0.into_iter().map(|(.., report)| report).collect()
    }
}

/// The innermost scope around a misfit that can be repaired.
fn find(recorder: &Recorder, misfit: Number) -> Option<(Number, Repair)> {
    let scopes = recorder.scopes.borrow();
    scopes.ancestors(misfit).find_map(|(id, scope)| {
        let repair = match &scope.role {
            Role::Iteration { .. } if scopes.is_past_iteration(id) => Repair::Drop,
            // The script has gone on from a loop that is over, and needs its result.
            Role::Iteration { began_in: Some(_), .. } => match scopes.get(scope.parent)?.role {
                Role::Loop { is_over: false, .. } => Repair::Restart,
                _ => return None,
            },
            Role::Call { name, arguments } => match recorder.registry().calls.get(name)?.if_changed
            {
                IfChanged::CallAgain => {
                    Repair::Repeat { name: name.clone(), arguments: arguments.clone() }
                }
                IfChanged::Refuse => return None,
            },
            _ => return None,
        };
        Some((id, repair))
    })
}
