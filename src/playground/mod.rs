//! Answers the playground's page, with the reports' own markup.

mod protocol;
#[cfg(test)]
mod tests;
#[cfg(feature = "playground")]
mod worker;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use maud::html;
use parking_lot::Mutex;

use self::protocol::{Message, Request, Settings, Task};
use crate::advice::{self, Goal};
use crate::api::{model_named, strategy_named, target_named};
use crate::barriers::{Strategy, TARGETS, Target};
use crate::check::{Checker, Model, Options, Report, Skipped, render};
use crate::harness::{Subject, Suite};
use crate::html;
use crate::listing::{Column, Lister, Listing, Selection, Totals, table};
use crate::program::{Inputs, Preference, Program};
use crate::source::SourceFile;

/// The targets that a new visitor sees.
const FIRST_TARGETS: [&str; 2] = ["x86-64", "aarch64"];

/// One worker's state.
#[derive(Default)]
struct Playground {
    /// The search that is running, and the name of its test.
    running: Mutex<Option<(Arc<Checker>, String)>>,
    last: Mutex<Option<Checked>>,
}

struct Checked {
    checker: Arc<Checker>,
    /// In the order of the report's tests.
    subjects: Vec<Subject>,
    report: Report,
}

type Answer = Result<Message, Message>;

impl Playground {
    /// The request is JSON.
    fn answer(&self, request: &[u8]) -> Message {
        let answer = match serde_json::from_slice(request) {
            Ok(Request::Choices) => Ok(choices()),
            Ok(Request::List(task)) => list(&task),
            Ok(Request::Check(task)) => self.check(&task),
            Ok(Request::Fix(task)) => self.advise(Goal::Fix, &task),
            Ok(Request::Relax(task)) => self.advise(Goal::Relax, &task),
            Ok(Request::Explain { topic }) => self.explain(&topic),
            Err(cause) => Err(format!("the request cannot be read: {cause}").into()),
        };
        let (Ok(message) | Err(message)) = answer;
        message
    }

    /// For the clock to call while [`Playground::answer`] runs: how far the search has got.
    fn progress(&self) -> Message {
        let running = self.running.lock();
        let text = running.as_ref().map(|(checker, test)| format!("{test}: {}", render::progress(&checker.progress)));
        Message::Progress { text: text.unwrap_or_default() }
    }

    /// Makes a check answer with what it knows.
    fn stop(&self) {
        self.running.lock().iter().for_each(|(checker, _)| checker.is_interrupted.store(true, Relaxed));
    }

    fn check(&self, task: &Task) -> Answer {
        let models: Vec<Model> = task.settings.models.iter().map(|name| model_named(name)).collect::<Result<_, _>>()?;
        if models.is_empty() {
            return Err("choose at least one model".to_owned().into());
        }
        let program = load(task, Preference::Contracts { inside: Vec::new() })?;
        program.check_keeps_library()?;
        let Suite { subjects, skipped } = Suite::of(&program)?.unless_all_skipped()?;
        let (strategy, keeps_going) = (strategy_named(&task.settings.strategy)?, task.settings.keeps_going);
        let options = Options { strategy, keeps_going, witnesses: true, ..Options::default() };
        let mut report = Report { skipped, ..Report::new(&options) };
        let checker = Arc::new(Checker::new(program, options));
        for subject in &subjects {
            *self.running.lock() = Some((checker.clone(), subject.name()));
            match checker.is_interrupted.load(Relaxed) {
                true => report.skipped.push(Skipped::interrupted(subject)),
                false => report.tests.push(checker.check(subject, &models)),
            }
        }
        *self.running.lock() = None;
        // An explanation may need a search of its own.
        checker.is_interrupted.store(false, Relaxed);
        let html = html::check::articles(&report, |_| html! {}).into_string();
        let answer = Message::Checked { summary: render::summary(&report), html, report: render::json(&report) };
        *self.last.lock() = Some(Checked { checker, subjects, report });
        Ok(answer)
    }

    fn advise(&self, goal: Goal, task: &Task) -> Answer {
        let targets: Vec<&Target> = columns(task)?.iter().map(|column| column.target).collect();
        let mut inputs = task.inputs(Preference::Contracts { inside: Vec::new() });
        inputs.dialect.has_marks = true;
        let program = Arc::new(Program::load(&inputs)?);
        let suite = Suite::of(&program)?.unless_all_skipped()?;
        let strategy = strategy_named(&task.settings.strategy)?;
        let checker = Arc::new(Checker::new(program, Options { strategy, ..Options::default() }));
        *self.running.lock() = Some((checker.clone(), task.file.name.clone()));
        let advice = advice::advise(goal, &checker, suite, &targets, &mut |sources| advice::reload(&inputs, sources));
        *self.running.lock() = None;
        let mut advice = advice?;
        let html = html::advice::section(&advice).into_string();
        Ok(Message::Advised { html, text: advice.files.pop().map(|file| file.text), summary: advice.summary })
    }

    fn explain(&self, id: &str) -> Answer {
        let last = self.last.lock();
        let Checked { checker, subjects, report } = last.as_ref().ok_or("check the program again".to_owned())?;
        let topic = html::check::all_topics(report).find(|topic| topic.id() == id);
        let topic = topic.ok_or("the check has no such answer to explain".to_owned())?;
        let panel = html::check::panel(checker, &subjects[topic.test], &report.tests[topic.test], topic);
        Ok(Message::Markup { html: panel.into_string() })
    }
}

fn choices() -> Message {
    Message::Choices {
        targets: TARGETS.iter().map(|target| target.name).collect(),
        models: Model::ALL.map(Model::name).into(),
        strategies: Strategy::ALL.map(Strategy::name).into(),
        defaults: Box::new(Settings {
            targets: FIRST_TARGETS.map(str::to_owned).into(),
            models: Model::DEFAULT.map(|model| model.name().to_owned()).into(),
            strategy: Options::default().strategy.name().to_owned(),
            keeps_going: false,
        }),
    }
}

impl Task {
    fn inputs(&self, preference: Preference) -> Inputs {
        Inputs {
            sources: vec![SourceFile::new(&self.file.name, self.file.text.clone())],
            preference,
            ..Inputs::default()
        }
    }
}

fn load(task: &Task, preference: Preference) -> Result<Arc<Program>, Message> {
    Ok(Arc::new(Program::load(&task.inputs(preference))?))
}

fn columns(task: &Task) -> Result<Vec<Column>, Message> {
    let strategy = strategy_named(&task.settings.strategy)?;
    let columns = task.settings.targets.iter().map(|name| target_named(name).map(|target| Column { target, strategy }));
    let columns: Vec<Column> = columns.collect::<Result<_, _>>()?;
    if columns.is_empty() { Err("choose at least one CPU".to_owned().into()) } else { Ok(columns) }
}

fn list(task: &Task) -> Answer {
    let (program, columns) = (load(task, Preference::Own)?, columns(task)?);
    let lister = Lister::new(program, Selection::default(), columns.clone());
    let (mut listings, mut totals) = (Vec::new(), vec![Totals::default(); columns.len()]);
    for listed in lister.classes().into_iter().map(|class| lister.class(class)) {
        listed.errors.first().map_or(Ok(()), |cause| Err(cause.0.clone()))?;
        listings.extend(listed.listings.into_iter().filter(Listing::is_notable));
    }
    listings.iter().for_each(|listing| Totals::add_all(&mut totals, &listing.totals));
    let html = html! {
        @for listing in &listings { (html::listing::method(listing, &columns, None, true, html! {})) }
        @if listings.is_empty() {
            p.faint { "No method has a barrier, or an access that is stronger than plain." }
        } @else {
            (html::table(&table::of_totals(&totals, &columns)))
        }
    };
    Ok(Message::Markup { html: html.into_string() })
}
