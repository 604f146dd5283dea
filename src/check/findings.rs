//! Puts what a search found into words, with one finding for each cause.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use super::action::Origin;
use super::departure::EARLIER_VOLATILE_WRITE;
use super::graph::Id;
use super::naming::{source_line, variable_name};
use super::render::abridged;
use super::report::{Finding, FindingKind, ModelReport, SourceLine};
use super::scene::{Backdrop, CallKind, Need, Scene, Stall, is_atomic};
use super::search::{Example, Found, Problem, RacingAccess, Tally, Waiter, lost_updates, racing_pairs};
use super::{EventId, Execution, Limit, LimitKind, Model, PlacedLimit, Subject, Witness};
use crate::display::list;
use crate::name::Name;
use crate::program::{Program, Trust};

/// Of a line of the source that is quoted, in columns.
const LONGEST_QUOTATION: usize = 72;

pub struct Describer<'a> {
    pub program: &'a Program,
    pub backdrop: Arc<Backdrop>,
    pub subject: &'a Subject,
    pub model: Model,
    pub wants_witnesses: bool,
}

/// A finding that has yet to be merged with its like, and to be given a witness.
struct Draft<'a> {
    finding: Finding,
    example: &'a Example,
    waiters: Option<&'a [Waiter]>,
}

impl Describer<'_> {
    pub fn report(&self, tally: Tally, timeout: Option<Duration>, time: Duration) -> ModelReport {
        let execution = |example: &Example| {
            let is_kept = self.wants_witnesses && example.execution.is_some();
            is_kept.then(|| Execution::new(self.backdrop.clone(), example.clone(), self.model))
        };
        let outcomes: BTreeMap<String, Option<Execution>> =
            tally.outcomes.iter().map(|(outcome, example)| (outcome.clone(), execution(example))).collect();
        let problems = tally.problems.values().map(|found| self.draft(found));
        let forbidden = tally.outcomes.values().filter_map(|example| self.forbidden(example));
        let findings = self.merged(problems.chain(forbidden).collect());
        let is_note = |finding: &Finding| {
            matches!(finding.kind, FindingKind::DataRace | FindingKind::LostUpdate)
                && (matches!(self.subject, Subject::Test(test) if test.means_its_races)
                    || finding.lines.iter().all(|line| line.is_trusted))
        };
        let (notes, findings) = findings.into_iter().partition(is_note);

        let placed = |(limit, origin): &(Limit, Origin)| PlacedLimit {
            limit: limit.clone(),
            line: (self.program.trust(origin.method.class) != Trust::Platform)
                .then(|| source_line(self.program, *origin)),
        };
        let mut limits: Vec<PlacedLimit> = tally.limits.iter().map(placed).collect();
        limits.sort_by_cached_key(PlacedLimit::to_string);
        limits.dedup_by_key(|limit| limit.to_string());
        let too_large =
            || Limit::new(LimitKind::Size, "the executions are too long and too many; make the loops shorter");
        let stopped = tally.coverage.limit(!Vec::is_empty(&findings)).into_iter().chain(timeout.map(Limit::timeout));
        limits.extend(tally.is_too_large.then(too_large).into_iter().chain(stopped).map(PlacedLimit::from));
        if outcomes.is_empty() && !tally.omits_outcomes && Vec::is_empty(&findings) && limits.is_empty() {
            limits.push(Limit::new(LimitKind::NoOutcome, "no execution gives an outcome").into());
        }
        ModelReport {
            model: self.model,
            outcomes,
            failing: tally.failing.into_iter().collect(),
            omits_outcomes: tally.omits_outcomes,
            findings,
            notes,
            limits,
            coverage: tally.coverage,
            assumptions: tally.assumptions.into_iter().collect(),
            executions: tally.executions,
            time,
        }
    }

    pub fn witness(&self, example: &Example) -> Option<Witness> {
        self.witness_with(example, None, &[])
    }

    fn witness_with(&self, example: &Example, waiters: Option<&[Waiter]>, culprits: &[EventId]) -> Option<Witness> {
        Some(Witness::of(
            example.graph().filter(|_| self.wants_witnesses)?,
            &self.backdrop,
            self.model,
            waiters,
            culprits,
        ))
    }

    /// The simplest example of each cause speaks for the rest, which add their lines and outcomes.
    fn merged(&self, mut drafts: Vec<Draft>) -> Vec<Finding> {
        drafts.sort_by(|left, right| {
            let order = |draft: &Draft| (draft.finding.kind, draft.finding.cause.clone());
            let ranks = || left.example.rank().cmp(&right.example.rank());
            order(left)
                .cmp(&order(right))
                .then_with(ranks)
                .then_with(|| left.finding.details.cmp(&right.finding.details))
        });
        let merge = |alike: &[Draft]| {
            let Draft { finding, example, waiters } = &alike[0];
            let mut finding =
                Finding { witness: self.witness_with(example, *waiters, &finding.culprits), ..finding.clone() };
            let (known, others) = (finding.lines.len(), alike[1..].iter().map(|draft| &draft.finding));
            let mut lines: Vec<&SourceLine> = others.clone().flat_map(|other| &other.lines).collect();
            lines.sort_by_key(|line| (&line.file, line.line));
            for line in lines {
                if !finding.lines.iter().any(|own| (&own.file, own.line) == (&line.file, line.line)) {
                    finding.lines.push(line.clone());
                }
            }
            if finding.kind == FindingKind::DataRace && finding.lines.len() > known {
                finding
                    .details
                    .push(format!("also at {}", list(finding.lines[known..].iter().map(ToString::to_string))));
            }
            let outcomes: BTreeSet<&String> = others.flat_map(|other| &other.outcomes).collect();
            let first = finding.outcomes.first().cloned();
            finding.outcomes.extend(outcomes.into_iter().filter(|&other| Some(other) != first.as_ref()).cloned());
            finding
        };
        drafts.chunk_by(|left, right| left.finding.is_like(&right.finding)).map(merge).collect()
    }

    /// The outcomes that one annotation forbids have one cause.
    fn forbidden<'a>(&self, example: &'a Example) -> Option<Draft<'a>> {
        let (Subject::Test(test), Some(outcome)) = (self.subject, &example.outcome) else { return None };
        let grade = Some(test.grade(outcome)).filter(|grade| grade.expect.is_forbidden() && !test.hangs(outcome))?;
        let kind = if test.calls.is_some() { FindingKind::NotLinearizable } else { FindingKind::ForbiddenOutcome };
        let finding = Finding {
            cause: grade.description.to_owned(),
            details: Some(grade.description.to_owned()).filter(|text| !text.is_empty()).into_iter().collect(),
            ..bare(kind, outcome.clone(), example)
        };
        Some(Draft { finding, example, waiters: None })
    }

    fn draft<'a>(&self, Found { problem, example }: &'a Found) -> Draft<'a> {
        let scene = Scene::new(example.graph().expect("a problem keeps its execution"), &self.backdrop);
        let finding = match problem {
            Problem::Failure { class, text, origin } => failure(&scene, *class, text, *origin, example),
            Problem::Stuck(waiters) => stuck(&scene, &scene.stalls(waiters), problem.is_spin(), example),
            Problem::Exit { status, origin } => {
                let line = SourceLine { within: None, ..source_line(self.program, *origin) };
                let summary = format!("{line}: the program exits with status {status}");
                Finding { lines: vec![line], ..bare(FindingKind::ExitStatus, summary, example) }
            }
            Problem::LostUpdate { variable, lines } => lost_update(&scene, variable.as_deref(), *lines, example),
            Problem::Race { variable, accesses } => race(&scene, variable, *accesses, example),
        };
        let waiters = if let Problem::Stuck(waiters) = problem { Some(&waiters[..]) } else { None };
        Draft { finding, example, waiters }
    }
}

/// Its summary is its cause.
fn bare(kind: FindingKind, summary: String, example: &Example) -> Finding {
    let (details, lines, witness, culprits) = Default::default();
    let (outcomes, departure) =
        (example.outcome.iter().cloned().collect(), example.departs.then_some(EARLIER_VOLATILE_WRITE));
    Finding {
        kind,
        cause: summary.clone(),
        summary,
        details,
        lines,
        outcomes,
        environment: None,
        history: None,
        departure,
        witness,
        culprits,
        schedule: example.schedule.clone(),
    }
}

/// A colon and the text of a line, if that is at hand.
fn quotation(scene: &Scene, line: &SourceLine) -> String {
    scene.source(line).map(|text| format!(": {}", abridged(&text, LONGEST_QUOTATION))).unwrap_or_default()
}

/// What threads do, in turn. A line that comes again is not quoted again.
fn in_turn(scene: &Scene, deeds: &[(SourceLine, String)]) -> Vec<String> {
    let told = |(place, (line, deed)): (usize, &(SourceLine, String))| match scene.source(line).is_some()
        && deeds[..place].iter().any(|(it, _)| (it.class, it.line) == (line.class, line.line))
    {
        true => format!("{}: {deed}", SourceLine { within: None, ..line.clone() }),
        false => quoting(scene, line, deed),
    };
    deeds.iter().enumerate().map(told).collect()
}

/// What a thread does at a line. The line's text says more than the name of what it calls.
fn quoting(scene: &Scene, line: &SourceLine, deed: &str) -> String {
    let quotation = quotation(scene, line);
    let within = line.within.clone().filter(|_| quotation.is_empty());
    format!("{}: {deed}{quotation}", SourceLine { within, ..line.clone() })
}

fn failure(scene: &Scene, class: Name, text: &str, origin: Origin, example: &Example) -> Finding {
    let is_assertion = scene.program().is_subtype(class, "java/lang/AssertionError".into());
    let kind = if is_assertion { FindingKind::FailedAssertion } else { FindingKind::UncaughtException };
    let thrower = scene.threads.iter().find(|actor| {
        actor.state.record.failure.as_ref().is_some_and(|failure| (failure.class, failure.origin) == (class, origin))
    });
    let line = source_line(scene.program(), origin);
    let catcher = scene.threads.iter().find(|actor| actor.state.record.swallowed.iter().any(|it| it.origin == origin));
    let details = (thrower.map(|actor| (actor, "")).or(catcher.map(|actor| (actor, ", and a future swallows it"))))
        .map(|(actor, fate)| format!("{} throws it{fate}{}", actor.name, quotation(scene, &line)));
    Finding {
        cause: format!("{} {:05} {class}", line.file, line.line),
        details: details.into_iter().collect(),
        lines: vec![line.clone()],
        ..bare(kind, format!("{line}: {text}"), example)
    }
}

fn stuck(scene: &Scene, stalls: &[Stall], is_spin: bool, example: &Example) -> Finding {
    const MOST_NAMED: usize = 4;
    let roots: Vec<&Stall> =
        stalls.iter().filter(|it| if is_spin { it.need == Need::Change } else { it.is_root }).collect();
    let names = match roots.len() {
        0 => "a thread".to_owned(),
        1..=MOST_NAMED => list(roots.iter().map(|stall| scene.threads[stall.thread].name.clone())),
        several => format!("{several} threads"),
    };
    let is_cycle = roots.iter().all(|stall| roots.iter().any(|other| stall.awaited.contains(&other.thread)));
    let (kind, summary) = match (is_spin, roots.len() > 1) {
        (true, _) => (FindingKind::EndlessSpin, format!("{names} can loop for ever")),
        (false, true) if is_cycle => (FindingKind::Deadlock, format!("{names} wait for each other")),
        (false, true) => (FindingKind::Deadlock, format!("{names} wait for ever")),
        (false, false) => (FindingKind::Deadlock, format!("{names} waits for ever")),
    };
    let places: BTreeSet<String> = roots.iter().map(|stall| stall.line.to_string()).collect();
    let swallowed = scene.threads.iter().filter_map(|actor| scene.swallowed(actor));
    let detail = |stall: &Stall| match stall.need {
        Need::Change => quoting(scene, &stall.line, &stall.text),
        _ => format!("{}: {}", stall.line, stall.text),
    };
    Finding {
        cause: list(places),
        details: stalls.iter().map(detail).chain(swallowed.map(|it| it.text)).collect(),
        lines: stalls.iter().map(|stall| stall.line.clone()).collect(),
        ..bare(kind, summary, example)
    }
}

fn race(scene: &Scene, variable: &str, accesses: (RacingAccess, RacingAccess), example: &Example) -> Finding {
    let graph = scene.graph;
    let pair = racing_pairs(graph, accesses).find(|&(write, _)| variable_name(graph[write].action()) == variable);
    let summary = pair.and_then(|(write, _)| raced_on(scene, write)).unwrap_or_else(|| variable.to_owned());
    let ids = [pair.map(|pair| pair.0), pair.map(|pair| pair.1)];
    let lines = [accesses.0, accesses.1].map(|access| source_line(scene.program(), access.origin));
    let details = [accesses.0, accesses.1].into_iter().zip(ids).zip(&lines).map(|((access, id), line)| {
        let thread = id.map_or("a thread", |id| scene.name_of(graph[id].thread));
        let mode = if access.mode.is_plain() { String::new() } else { format!(" in {} mode", access.mode.name()) };
        (line.clone(), format!("{thread} {} it{mode}", if access.writes { "writes" } else { "reads" }))
    });
    Finding {
        cause: format!("{summary} {}", lines.iter().all(|line| line.is_trusted)),
        details: in_turn(scene, &details.collect::<Vec<(SourceLine, String)>>()),
        lines: lines.clone().into(),
        culprits: ids.into_iter().flatten().map(|id| scene.event_id(id)).collect(),
        ..bare(FindingKind::DataRace, summary.clone(), example)
    }
}

fn lost_update(scene: &Scene, variable: Option<&str>, origins: (Origin, Origin), example: &Example) -> Finding {
    let (graph, line) = (scene.graph, |origin: Origin| source_line(scene.program(), origin));
    let origin = |id: Id| graph[id].action().origin;
    let events = lost_updates(graph).find(|&[load, _, store]| (origin(load), origin(store)) == origins);
    let putter = scene.threads.iter().find(|actor| actor.state.record.lost_entry == Some(origins));
    let (summary, thread, between) = match events.zip(variable) {
        Some(([_, lost, store], variable)) => {
            let action = graph[store].action();
            let is_atomic = action.holder.as_deref().is_some_and(|holder| is_atomic(holder.shape.name));
            let named = if is_atomic { Some(scene.place(action)) } else { raced_on(scene, store) };
            let deed = format!("{} writes it in between", scene.name_of(graph[lost].thread));
            let thread = scene.name_of(graph[store].thread);
            (named.unwrap_or_else(|| variable.to_owned()), thread, Some((line(origin(lost)), deed)))
        }
        None => {
            let thread = putter.map_or("a thread", |actor| &actor.name);
            let puts = putter.iter().flat_map(|actor| actor.events).filter(|&&id| origin(id).line == origins.1.line);
            let mut calls = puts.filter_map(|&id| scene.call(scene.state_at(id)?));
            let map = calls.find(|call| call.method.name == "put").map_or("a map".to_owned(), |call| call.subject);
            (format!("an entry of {map}"), thread, None)
        }
    };
    let lines = [origins.0, origins.1].map(line);
    let [reads, writes] = [(&lines[0], "reads it"), (&lines[1], "overwrites that with what it has computed")]
        .map(|(line, deed)| (line.clone(), format!("{thread} {deed}")));
    let is_unplaced = between.is_none();
    let mut details =
        in_turn(scene, &[reads].into_iter().chain(between).chain([writes]).collect::<Vec<(SourceLine, String)>>());
    if is_unplaced {
        details.insert(1, "another thread puts a value in between".to_owned());
    }
    Finding {
        cause: format!("{summary} {}", if variable.is_some() { 0 } else { lines[1].line }),
        details,
        lines: lines.into_iter().map(|line| SourceLine { is_trusted: false, ..line }).collect(),
        culprits: events.into_iter().flatten().map(|id| scene.event_id(id)).collect(),
        ..bare(FindingKind::LostUpdate, summary, example)
    }
}

/// The program's name for the array or the library's object that a write changes. A field has its own.
fn raced_on(scene: &Scene, write: Id) -> Option<String> {
    let (action, holder) = (scene.graph[write].action(), scene.graph[write].action().holder.as_deref()?);
    if scene.is_internal(action) {
        let call = scene.call(scene.state_at(write)?).filter(|call| call.kind == CallKind::Operation);
        return call.map(|call| format!("the contents of {}", call.subject));
    }
    scene.label(holder).filter(|_| holder.shape.element.is_some()).map(|label| format!("an element of {label}"))
}
