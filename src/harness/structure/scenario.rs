//! Which thread makes which calls, and the text that says so: `push(1) / pop(); pop()@2.1 | push(2) / pop()`.

use super::{MOST_CALLS, MOST_THREADS, Structure};

/// A place in [`Structure::calls`].
pub type CallId = usize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scenario {
    /// They end before any thread begins.
    pub before: Vec<CallId>,
    pub threads: Vec<Vec<Turn>>,
    /// They begin when every thread has ended.
    pub after: Vec<CallId>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    pub call: CallId,
    /// Other threads, and how many calls each must have ended before this one begins.
    pub awaits: Vec<(usize, usize)>,
}

impl From<CallId> for Turn {
    fn from(call: CallId) -> Turn {
        Turn { call, awaits: Vec::new() }
    }
}

/// The thread that makes a call. The calls after the race have the number that follows the racing threads'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    First,
    Thread(usize),
}

impl Scenario {
    pub fn racing_calls(&self) -> impl Iterator<Item = CallId> {
        self.threads.iter().flatten().map(|turn| turn.call)
    }

    pub fn calls(&self) -> impl Iterator<Item = CallId> {
        self.before.iter().copied().chain(self.racing_calls()).chain(self.after.iter().copied())
    }

    /// The racing threads, and then one that waits for them all and makes the calls after.
    pub fn strands(&self) -> Vec<Vec<Turn>> {
        let mut last: Vec<Turn> = self.after.iter().copied().map(Turn::from).collect();
        last.first_mut().into_iter().for_each(|it| it.awaits = self.threads.iter().map(Vec::len).enumerate().collect());
        self.threads.iter().cloned().chain([last]).collect()
    }

    /// Whether a call can begin once the threads have ended so many each.
    pub fn is_ready(turn: &Turn, ended: &[usize]) -> bool {
        turn.awaits.iter().all(|&(thread, calls)| ended[thread] >= calls)
    }

    /// Whether a call of another thread waits for this thread's calls up to this one.
    pub fn is_awaited(&self, thread: usize, place: usize) -> bool {
        self.threads.iter().flatten().any(|turn| turn.awaits.contains(&(thread, place + 1)))
    }

    /// Whether no calls wait for each other, or for one that is never made.
    fn can_run(&self) -> bool {
        let mut ended = vec![0; self.threads.len()];
        let is_known = |turn: &Turn| turn.awaits.iter().all(|&(thread, calls)| thread < ended.len() && calls > 0);
        if !self.threads.iter().flatten().all(is_known) {
            return false;
        }
        let can_go_on = |ended: &[usize], thread: usize| {
            self.threads[thread].get(ended[thread]).is_some_and(|turn| Scenario::is_ready(turn, ended))
        };
        while let Some(thread) = (0..ended.len()).find(|&thread| can_go_on(&ended, thread)) {
            ended[thread] += 1;
        }
        ended.iter().sum::<usize>() == self.racing_calls().count()
    }
}

impl Structure {
    /// Whether each group's racing calls are in one thread, and nothing is repeated that may run only once.
    pub fn allows(&self, scenario: &Scenario) -> bool {
        let has =
            |thread: &&Vec<Turn>, group| thread.iter().any(|it| self.operation(it.call).role.group == Some(group));
        scenario.calls().all(|call| {
            let (role, operation) = (self.operation(call).role, self.calls[call].operation);
            role.group.is_none_or(|group| scenario.threads.iter().filter(|thread| has(thread, group)).count() <= 1)
                && (!role.runs_once
                    || scenario.calls().filter(|&it| self.calls[it].operation == operation).count() == 1)
        })
    }

    pub fn write(&self, scenario: &Scenario) -> String {
        let turn = |turn: &Turn| {
            let awaits = turn.awaits.iter().map(|(thread, calls)| format!("@{}.{calls}", thread + 1));
            self.calls[turn.call].text.to_string() + &awaits.collect::<String>()
        };
        let thread = |turns: &Vec<Turn>| turns.iter().map(turn).collect::<Vec<String>>().join("; ");
        let plain = |calls: &[CallId]| thread(&calls.iter().copied().map(Turn::from).collect());
        let threads = scenario.threads.iter().map(thread).collect::<Vec<String>>().join(" | ");
        match scenario.before.is_empty() && scenario.after.is_empty() {
            true => threads,
            false => format!("{} / {threads} / {}", plain(&scenario.before), plain(&scenario.after)).trim().to_owned(),
        }
    }

    pub fn read(&self, text: &str) -> Result<Scenario, String> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let call = |text: &str| {
            self.calls.iter().position(|call| squeezed(&call.text) == squeezed(text)).ok_or_else(|| {
                let name = text.split('(').next().unwrap_or_default().trim();
                let alike: Vec<CallId> = (0..self.calls.len()).filter(|&it| self.operation(it).name == name).collect();
                let known = if alike.is_empty() { (0..self.calls.len()).collect() } else { alike };
                let known: Vec<&str> = known.iter().take(8).map(|&it| self.calls[it].text.as_str()).collect();
                format!("the scenario has {}, which is not a call such as {}", text.trim(), known.join(" or "))
            })
        };
        let turn = |text: &str| {
            let mut parts = text.split('@');
            let call = call(parts.next().unwrap_or_default())?;
            let awaited = |part: &str| {
                let (thread, calls) = part.trim().split_once('.')?;
                Some((thread.parse::<usize>().ok()?.checked_sub(1)?, calls.parse().ok()?))
            };
            let awaits = parts.map(awaited).collect::<Option<Vec<(usize, usize)>>>();
            Ok(Turn { call, awaits: awaits.ok_or("in a scenario, @2.1 waits for call 1 of thread 2")? })
        };
        let is_given = |text: &&str| !text.trim().is_empty();
        let plain = |text: &str| text.split(';').filter(is_given).map(call).collect::<Result<Vec<CallId>, String>>();
        let thread = |text: &str| text.split(';').filter(is_given).map(turn).collect::<Result<Vec<Turn>, String>>();
        let [before, threads, after] = match text.split('/').collect::<Vec<&str>>()[..] {
            [threads] => ["", threads, ""],
            [before, threads, after] => [before, threads, after],
            _ => return Err("a scenario is THREADS, or BEFORE / THREADS / AFTER".to_owned()),
        };
        let threads = threads.split('|').map(thread).collect::<Result<_, _>>()?;
        let scenario = Scenario { before: plain(before)?, threads, after: plain(after)? };
        let is_too_large = scenario.threads.len() > MOST_THREADS
            || (scenario.threads.len() > 1 && scenario.racing_calls().count() > MOST_CALLS)
            || scenario.calls().count() > 8 * MOST_CALLS;
        let faults = [
            (scenario.threads.iter().any(Vec::is_empty), "a thread of the scenario has no calls".to_owned()),
            (
                is_too_large,
                format!(
                    "a scenario has at most {MOST_THREADS} threads, {MOST_CALLS} racing calls and {} in all",
                    8 * MOST_CALLS
                ),
            ),
            (!scenario.can_run(), "a call of the scenario waits for one that is never made".to_owned()),
            (!self.allows(&scenario), "the scenario breaks the roles of its operations".to_owned()),
        ];
        faults.into_iter().find(|(holds, _)| *holds).map_or(Ok(scenario), |(_, fault)| Err(fault))
    }
}
