//! A pod's runs. Statuses, node logs, the run's own log, events and watches each show a part, and the parts are joined.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::lives::Log;
use super::{Clocks, LogStory, PodHistory, Seen};
use crate::model::{
    Basis, Channel, Citation, ContainerPhase, CrashKind, Event, Evidence, MINUTE, Micros, Moment, Name, Run, SECOND,
    Span, What,
};

/// Clocks of the kubelet, the runtime and the program agree to about this.
const SLACK: Micros = 3 * SECOND;

/// How many runs on either side in time are tried as the same one.
const NEIGHBOURS: usize = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Life<'a> {
    pub run: Run,
    pub log: Option<LogStory<'a>>,
    pub is_init: bool,
    /// Whether a status shows it to be running.
    pub is_running: bool,
    /// Its termination message.
    pub message: Option<(Name, Citation)>,
    container_id: Option<Name>,
}

#[derive(Default)]
struct Lives<'a> {
    all: Vec<Life<'a>>,
    by_id: FxHashMap<Name, usize>,
    by_time: BTreeSet<(Micros, usize)>,
}

impl Life<'_> {
    fn new(container: Option<Name>, span: Span, citation: Citation, inferred: bool) -> Self {
        Self {
            run: Run { container, span, inferred, evidence: Evidence::of(citation), ..Run::default() },
            ..Self::default()
        }
    }

    /// How far `other` is from being this run, or `None` if it cannot be.
    fn distance(&self, other: &Self) -> Option<Micros> {
        let differ = |a: &Option<Name>, b: &Option<Name>| a.is_some() && b.is_some() && a != b;
        let (own, its) = (self.run.span, other.run.span);
        let slack = if [own.earliest(), its.earliest()].iter().flatten().all(|moment| moment.basis == Basis::Stated) {
            SLACK
        } else {
            3 * SLACK
        };
        let starts_before_end = |a: Span, b: Span, is_open: bool| match (a.earliest()?.since(b.latest()?)?, b.end) {
            // What starts as a run ends is the next run, unless that run was over at once.
            (after, Some(_)) if a.start.is_some() && b.length().is_some_and(|length| length > slack) => {
                Some(after < -SECOND / 2)
            }
            (after, end) => Some(after <= slack || end.is_none() && is_open),
        };
        let is_open = |life: &Self| life.log.is_none() && !life.run.inferred || life.is_running;
        let is_same = starts_before_end(its, own, is_open(self))?
            && starts_before_end(own, its, is_open(other) || its.end.is_none() && other.log.is_none())?;
        let are_two_runs = own.start.zip(its.start).is_some_and(|(own, its)| (own.micros - its.micros).abs() > slack)
            && other.log.is_none()
            && self.log.is_none();
        let is_compatible =
            !differ(&self.run.container, &other.run.container) && !differ(&self.container_id, &other.container_id);
        (is_same && is_compatible && !are_two_runs).then_some((own.earliest()?.micros - its.earliest()?.micros).abs())
    }
}

impl<'a> Lives<'a> {
    fn find(&self, life: &Life) -> Option<usize> {
        if let Some(&same) = life.container_id.as_ref().and_then(|id| self.by_id.get(id)) {
            return Some(same);
        }
        let Some(time) = life.run.span.earliest() else {
            // With no time, a log's ending can only be that of the last run to end, and a status only the same again.
            let is_its = |known: &Life| match &life.log {
                Some(story) => {
                    known.log.is_none() && known.is_running != (story.has_ended() || story.last_error().is_some())
                }
                None => known.run.span.earliest().is_none() && known.run.exit_code == life.run.exit_code,
            };
            let fits = |known: &Life| {
                is_its(known)
                    && (life.run.container.is_none()
                        || known.run.container.is_none()
                        || known.run.container == life.run.container)
            };
            let from = self.all.len().saturating_sub(NEIGHBOURS);
            return (from..self.all.len())
                .filter(|&index| fits(&self.all[index]))
                .max_by_key(|&index| self.all[index].run.span.latest());
        };
        let key = (time.micros, 0);
        let near = self.by_time.range(..key).rev().take(NEIGHBOURS).chain(self.by_time.range(key..).take(NEIGHBOURS));
        near.filter_map(|&(_, index)| Some((self.all[index].distance(life)?, index))).min().map(|(_, index)| index)
    }

    /// What is added first stands, and what comes later fills its gaps.
    fn add(&mut self, life: Life<'a>) {
        let Some(index) = self.find(&life) else {
            self.by_id.extend(life.container_id.clone().map(|id| (id, self.all.len())));
            self.by_time.extend(life.run.span.earliest().map(|time| (time.micros, self.all.len())));
            return self.all.push(life);
        };
        let known = &mut self.all[index];
        let (run, other) = (&mut known.run, life.run);
        let has_ended = !other.inferred && !life.is_running;
        known.is_running &= !has_ended;
        run.span.start = run.span.start.or(other.span.start);
        run.span.end = run.span.end.or(other.span.end.filter(|_| !known.is_running));
        [other.span.first_seen, other.span.last_seen].into_iter().for_each(|moment| run.span.see(moment));
        run.container = run.container.take().or(other.container);
        run.exit_code = run.exit_code.or(other.exit_code);
        run.reason = run.reason.take().or(other.reason);
        run.stop_requested = run.stop_requested.or(other.stop_requested);
        run.evidence.append(&other.evidence);
        known.message = known.message.take().or(life.message);
        known.log = match (known.log.take(), life.log) {
            (Some(one), Some(another)) => Some(join_stories(one, another)),
            (one, another) => one.or(another),
        };
    }
}

/// Two copies of one run's log, as `logs` and `logs --previous` are during a back-off. The longer tells the end.
fn join_stories<'a>(one: LogStory<'a>, another: LogStory<'a>) -> LogStory<'a> {
    let (mut later, earlier) = if another.last.at > one.last.at { (another, one) } else { (one, another) };
    later.is_over |= earlier.is_over;
    let missing = earlier.leads.into_iter().filter(|lead| lead.at < later.first.at);
    later.leads.splice(..0, missing.collect::<Vec<_>>());
    if earlier.first.at < later.first.at {
        (later.first, later.shows_start, later.is_start_sure) =
            (earlier.first, earlier.shows_start, earlier.is_start_sure);
    }
    later
}

fn add_statuses(lives: &mut Lives, pod: &PodHistory, clocks: &Clocks) {
    for (snapshot, container) in pod
        .snapshots
        .iter()
        .flat_map(|snapshot| snapshot.fact.containers.iter().map(move |container| (snapshot, container)))
    {
        for state in
            container.last_state.iter().chain(&container.state).filter(|state| state.phase != ContainerPhase::Waiting)
        {
            let citation = Citation { place: state.place, ..snapshot.citation };
            let (start, end) = (clocks.moment(citation, state.started), clocks.moment(citation, state.finished));
            let mut life = Life::new(
                container.name.clone(),
                Span { start, end, first_seen: start.or(end), last_seen: end.or(start) },
                citation,
                false,
            );
            (life.run.exit_code, life.run.reason) = (state.exit_code, state.reason.clone());
            (life.is_init, life.is_running) = (container.is_init, state.phase == ContainerPhase::Running);
            (life.container_id, life.message) =
                (state.container_id.clone(), state.message.clone().map(|message| (message, citation)));
            lives.add(life);
        }
    }
}

/// Node logs tell of containers by ID, and of sandboxes in the same words.
fn add_node_logs(lives: &mut Lives, pod: &PodHistory) {
    let mut found: Vec<(Life, bool)> = Vec::new();
    let mut positions: FxHashMap<&Name, usize> = FxHashMap::default();
    for event in &pod.events {
        let Some(id) = event.fact.ids.as_ref().and_then(|ids| ids.container_id.as_ref()) else { continue };
        let position = *positions.entry(id).or_insert_with(|| {
            found.push((
                Life { container_id: Some(id.clone()), ..Life::new(None, Span::default(), event.citation, true) },
                false,
            ));
            found.len() - 1
        });
        let (Life { run, .. }, is_sandbox) = &mut found[position];
        run.container = run.container.take().or(event.container.clone());
        match event.what {
            What::IsSandbox => *is_sandbox = true,
            What::Started => run.span.start = run.span.start.or(event.at),
            What::Stopping => run.stop_requested = run.stop_requested.or(event.at),
            What::Exited(code) => (run.span.end, run.exit_code) = (run.span.end.or(event.at), run.exit_code.or(code)),
            What::OomKill { .. } => run.reason = Some("OOMKilled".into()),
            _ => continue,
        }
        run.span.see(event.at.filter(|&at| run.span.end.is_none_or(|end| at <= end)));
        run.evidence.push(event.citation);
    }
    let mut names = pod.events.iter().filter_map(|event| event.container.as_ref());
    let only_name = names.next().filter(|&first| names.all(|name| name == first));
    let mut has_run_ended = false;
    for (mut life, _) in
        found.into_iter().filter(|(life, is_sandbox)| !is_sandbox && life.run.span.earliest().is_some())
    {
        let run = &mut life.run;
        let is_restart = has_run_ended && run.span.end.is_none() && run.span.start.is_some();
        if run.exit_code.is_some() || run.container.is_some() || run.reason.is_some() || is_restart {
            has_run_ended |= run.exit_code.is_some();
            run.container = run.container.take().or(only_name.cloned());
            lives.add(life);
        }
    }
}

fn add_logs<'a>(lives: &mut Lives<'a>, logs: Vec<Log<'a>>) {
    for (stream, stories) in logs.into_iter().map(Log::stories) {
        let has_restarted = stories.len() > 1;
        for story in stories {
            // A journal has many units, and a kubelet's or a controller's log is there for what it says of others.
            let is_a_witness = stream.pod.is_none() && (stream.unit.is_some() || story.tells_of_others);
            let is_of_a_cluster = ["kube", "k3s", "rke2", "etcd", "containerd", "crio", "docker"]
                .iter()
                .any(|known| stream.unit.as_ref().is_none_or(|unit| unit.contains(known)));
            let shows_life = is_of_a_cluster && (has_restarted || story.has_ended())
                || story.crash.is_some() && stream.unit.as_deref() != Some("kernel");
            if is_a_witness && !shows_life && story.leads.is_empty() {
                continue;
            }
            let mut life = Life::new(stream.container.clone(), story.span(), story.first.citation, true);
            let quotes = [story.sigterm.as_ref(), story.crash.as_ref().map(|(_, quote)| quote), Some(&story.last)];
            quotes.into_iter().flatten().for_each(|quote| life.run.evidence.push(quote.citation));
            life.run.exit_code = story.exit.as_ref().and_then(|(code, _)| *code);
            life.run.stop_requested = story.sigterm.as_ref().and_then(|quote| quote.at);
            life.log = Some(story);
            lives.add(life);
        }
    }
}

/// Events give starts and, in OpenShift's monitor, ends. A repeated one keeps only its first and last time.
fn add_events(lives: &mut Lives, pod: &PodHistory, clocks: &Clocks) {
    let has_statuses = lives.all.iter().any(|life| !life.run.inferred);
    let is_usable = |event: &&Seen<Event>| {
        event.tally.channel != Channel::NodeLog && event.at.is_some_and(|at| at.basis == Basis::Stated || !has_statuses)
    };
    let mut open: FxHashMap<Option<Name>, Life> = FxHashMap::default();
    let mut found = Vec::new();
    for event in pod.events.iter().filter(is_usable) {
        let started =
            |at: Option<Moment>| Life::new(event.container.clone(), Span::starting_at(at), event.citation, true);
        match event.what {
            What::Started => {
                found.extend(
                    clocks
                        .moment(event.citation, event.first)
                        .filter(|&first| Some(first) != event.at)
                        .map(|first| started(Some(first))),
                );
                found.extend(open.insert(event.container.clone(), started(event.at)));
            }
            What::Exited(code) => {
                let mut life = open.remove(&event.container).unwrap_or_else(|| started(None));
                life.run.span = Span { end: event.at, last_seen: event.at, ..life.run.span };
                (life.run.exit_code, life.run.reason) =
                    (code, Some(event.reason.clone()).filter(|reason| !matches!(&**reason, "" | "ContainerExit")));
                life.run.evidence.push(event.citation);
                found.push(life);
            }
            What::Stopping | What::ProbeKill(_) => {
                if let Some(Life { run, .. }) = open.get_mut(&event.container) {
                    run.stop_requested = event.at;
                    run.span.see(event.at);
                    run.evidence.push(event.citation);
                }
            }
            _ => {}
        }
    }
    found.extend(open.into_values());
    found.sort_by(|a, b| (a.run.span.earliest(), &a.run.container).cmp(&(b.run.span.earliest(), &b.run.container)));
    found.into_iter().for_each(|life| lives.add(life));
}

/// A watch shows a run as `Running`, and then the reason that it ended with.
fn add_watch(lives: &mut Lives, pod: &PodHistory) {
    let mut open: Option<Life> = None;
    let mut last_ended = None;
    for (position, row) in pod.snapshots.iter().filter(|row| row.at.is_some() && row.containers.is_empty()).enumerate()
    {
        match row.status.as_deref().map(|status| status.trim_start_matches("Init:")) {
            Some("Running") => {
                let span = if position == 0 { Span::seen_at(row.at) } else { Span::starting_at(row.at) };
                open.get_or_insert_with(|| Life::new(None, span, row.citation, true)).run.span.see(row.at);
            }
            Some(reason @ ("Error" | "OOMKilled" | "Completed" | "StartError"))
                if last_ended.replace(row.restarts) != Some(row.restarts) =>
            {
                let mut life =
                    open.take().unwrap_or_else(|| Life::new(None, Span::seen_at(row.at), row.citation, true));
                life.run.span = Span { end: row.at, last_seen: row.at, ..life.run.span };
                (life.run.reason, life.run.exit_code) = (Some(reason.into()), (reason == "Completed").then_some(0));
                life.is_init = row.status.as_deref().is_some_and(|status| status.starts_with("Init:"));
                life.run.evidence.push(row.citation);
                lives.add(life);
            }
            _ => open.take().into_iter().for_each(|life| lives.add(life)),
        }
    }
    open.into_iter().for_each(|life| lives.add(life));
}

fn word_ending(life: &mut Life) {
    let (run, story) = (&mut life.run, life.log.as_ref().filter(|_| !life.is_running));
    let by_log = story.and_then(|story| match &story.crash {
        _ if story.quit_leading && story.sigterm.is_none() => Some(("lost its lease", true)),
        Some((CrashKind::Runtime, _)) => Some(("crashed", true)),
        _ if story.sigterm.is_some() => Some(("SIGTERM", false)),
        Some((CrashKind::LastWords, _)) => Some(("fatal error", true)),
        _ => story
            .last_error()
            .filter(|_| story.is_over || story.ends_soon_after_start())
            .map(|_| ("last line is an error", true)),
    });
    let by_status = match (run.reason.as_deref(), run.exit_code) {
        (None | Some("Error" | "Completed"), Some(code)) => Some(format!("exit {code}")),
        (reason, _) => reason.map(str::to_owned),
    };
    run.failed =
        run.exit_code.map_or(run.reason.as_deref().is_some_and(|reason| reason != "Completed"), |code| code != 0)
            || by_log.is_some_and(|(_, failed)| failed);
    let words: Vec<&str> = by_log.map(|(words, _)| words).into_iter().chain(by_status.as_deref()).collect();
    run.ending = (!words.is_empty()).then(|| words.join(", ").into());
}

pub(super) fn build<'a>(pod: &PodHistory<'a>, logs: Vec<Log<'a>>, clocks: &Clocks) -> Vec<Life<'a>> {
    let mut lives = Lives::default();
    add_statuses(&mut lives, pod, clocks);
    add_node_logs(&mut lives, pod);
    add_logs(&mut lives, logs);
    add_watch(&mut lives, pod);
    if !lives.all.iter().any(|life| life.run.container.is_none() && life.log.is_none() && life.run.inferred) {
        add_events(&mut lives, pod, clocks);
    }
    let mut lives = lives.all;
    let mut names = lives.iter().filter_map(|life| life.run.container.clone());
    let only_name = names.next().filter(|first| names.all(|name| name == *first));
    for life in &mut lives {
        life.run.container = life.run.container.take().or(only_name.clone());
        (life.run.namespace, life.run.pod, life.run.owner) =
            (pod.row.namespace.clone(), pod.name().cloned(), pod.row.name.clone());
        life.run.span.end = life.run.span.end.map(|end| end.max(life.run.span.start.unwrap_or(end)));
        word_ending(life);
    }
    lives.sort_by(|a, b| (&a.run.container, a.run.span.earliest()).cmp(&(&b.run.container, b.run.span.earliest())));
    for lane in lives.chunk_by_mut(|a, b| a.run.container == b.run.container) {
        link(lane, pod);
    }
    lives
}

/// Keeps one container's runs from overlapping, and measures the waits between them.
fn link(lane: &mut [Life], pod: &PodHistory) {
    for index in 0..lane.len() {
        let next = lane.get(index + 1).map(|next| next.run.span);
        let Life { run, is_running, .. } = &mut lane[index];
        if let Some(next_start) = next.and_then(|next| next.earliest()) {
            *is_running = false;
            for moment in [&mut run.span.end, &mut run.span.last_seen] {
                *moment = moment.map(|moment| moment.min(next_start));
            }
        }
        let wait = Span { end: next.and_then(|next| next.start), ..Span::starting_at(run.span.end) };
        // The kubelet never waits longer than five minutes, so a longer gap holds runs that were not seen.
        let is_back_off = match next {
            Some(_) => wait.length().is_some_and(|length| (SLACK..6 * MINUTE).contains(&length)),
            None => wait.start.is_some() && pod.is_backing_off(run.container.as_ref()),
        };
        run.back_off = is_back_off.then_some(wait);
    }
}
