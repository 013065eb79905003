//! Every cluster holds an election when it starts, and a vote can be split. So one counts only if it goes on and on.

use super::{advice, claimant, cluster_words, involve_claimant, show_lock};
use crate::model::{Micros, Protocol, SECOND, elapsed};
use crate::rules::symptom::{certain_if, error_if};
use crate::rules::wording::{capitalised, for_length, listed, quoted};
use crate::rules::{Course, Role, Rule, Symptom};
use crate::timeline::{Election, Lock, Outcome, SilentPeer, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "no-quorum",
    label: "No quorum",
    means: "The members of a cluster such as etcd, Vault or Kafka keep voting and elect nobody, or a failover does not complete. Mostly too few of them can reach each other.",
    role: Role::Surroundings,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

/// With a peer that does not answer, a second round this long after the first is more than a split vote.
const LONG_WITH_SILENT_PEER: Micros = 5 * SECOND;

/// With nothing else to go by, an election must outlast three of the slowest usual timeouts.
const LONG: Micros = 30 * SECOND;

/// How many peers are told step by step.
const TOLD: usize = 6;

fn has_known_cause(election: &Election) -> bool {
    election.obstacle.is_some() || !election.silent_peers.is_empty()
}

fn is_endless(election: &Election, protocol: Protocol) -> bool {
    let length = elapsed(election.span.earliest(), election.span.latest());
    let has_silent_peers = !election.silent_peers.is_empty();
    // A supervisor says only once that the primary is down.
    let is_repeated = election.rounds > 1 || protocol == Protocol::Failover;
    match election.outcome {
        Outcome::Open if election.obstacle.is_some() => true,
        Outcome::Open if has_silent_peers && protocol == Protocol::Failover => true,
        // Lines with no stamps have only their number to show it.
        Outcome::Open if has_silent_peers => {
            is_repeated && length.is_none_or(|length| length >= LONG_WITH_SILENT_PEER)
        }
        Outcome::Open => is_repeated && length >= Some(LONG),
        Outcome::Won | Outcome::Unknown => {
            election.follows_a_leader
                && has_known_cause(election)
                && is_repeated
                && length >= Some(LONG)
        }
    }
}

fn peer_names(election: &Election) -> Vec<&str> {
    election
        .silent_peers
        .iter()
        .map(|peer| &**peer.name.as_name())
        .collect()
}

fn headline(lock: &Lock, election: &Election, members: &[String]) -> String {
    let (cluster, leader) = (cluster_words(lock), lock.elector.leader_word());
    let is_led_elsewhere = lock
        .tenures
        .last()
        .is_some_and(|tenure| tenure.ended_by.is_none());
    match (election.outcome, lock.protocol()) {
        (Outcome::Open, _) if is_led_elsewhere && !members.is_empty() => {
            format!(
                "{} cannot find the {leader} of {cluster}",
                capitalised_if_words(&listed(members))
            )
        }
        (Outcome::Open, Protocol::Failover) => {
            format!("The {leader} of {cluster} is down, and no failover has completed")
        }
        (Outcome::Open, _) => format!("{cluster} has no quorum to elect a {leader}"),
        (_, Protocol::Failover) => format!(
            "The failover of {cluster} was held up{}",
            for_length(&election.span)
        ),
        _ => format!("{cluster} had no quorum{}", for_length(&election.span)),
    }
}

/// A name keeps its spelling at the start of a sentence, and "the process in paste.txt" does not.
fn capitalised_if_words(subject: &str) -> String {
    if subject.starts_with("the ") {
        capitalised(subject)
    } else {
        subject.to_owned()
    }
}

fn detail(election: &Election, protocol: Protocol) -> Option<String> {
    let peers = peer_names(election);
    let verb = match (election.outcome, peers.len()) {
        (Outcome::Open, 1) => "does",
        (Outcome::Open, _) => "do",
        _ => "did",
    };
    let silence = format!("{} {verb} not answer", listed(&peers));
    match &election.obstacle {
        Some((reason, _)) if peers.is_empty() => Some(reason.to_string()),
        // A failover can fail for a reason that has nothing to do with the supervisors that are away.
        Some((reason, _)) if protocol == Protocol::Failover => {
            Some(format!("{reason}, and {silence}"))
        }
        None if peers.is_empty() => None,
        _ => Some(silence),
    }
}

fn tell_peer(symptom: &mut Symptom, peer: &SilentPeer) {
    let step = match &peer.last_error {
        Some(error) => format!("{} does not answer: {}", peer.name, quoted(error)),
        None => format!("{} does not answer", peer.name),
    };
    symptom.add_name(peer.name.as_name());
    symptom.step(step, &peer.evidence);
}

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let election = lock
        .elections
        .iter()
        .rfind(|election| is_endless(election, lock.protocol()))?;
    let members: Vec<String> = election
        .members
        .iter()
        .map(|member| claimant(member, timelines))
        .collect();
    let is_open = election.outcome == Outcome::Open;
    let mut symptom = RULE.finds(
        error_if(is_open),
        certain_if(has_known_cause(election)),
        headline(lock, election, &members),
    );
    symptom.course = Course::lasts_if(is_open);
    symptom.about_lock(lock, timelines);
    symptom.detail = detail(election, lock.protocol());
    symptom.during(election.span);
    for peer in election.silent_peers.iter().take(TOLD) {
        tell_peer(&mut symptom, peer);
    }
    let leader = lock.elector.leader_word();
    let step = match members.len() {
        0 => format!("There is no {leader}"),
        1 => format!("{} finds no {leader}", capitalised_if_words(&members[0])),
        _ => format!(
            "{} find no {leader}",
            capitalised_if_words(&listed(&members))
        ),
    };
    symptom.step(step + &for_length(&election.span), &election.evidence);
    if let Some((reason, evidence)) = &election.obstacle {
        symptom.step(capitalised(reason), evidence);
    }
    for member in &election.members {
        involve_claimant(&mut symptom, member, timelines);
    }
    let advice = if is_open {
        advice::without_quorum(lock)
    } else {
        "Find why those members were away at the same time.".to_owned()
    };
    symptom.next(advice, show_lock(lock, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    const CAMPAIGNS: &str =
        r#""entering candidate state" node="Node at keys-0.keys:8201 [Candidate]" term=7"#;
    const ASKS_IN_VAIN: &str =
        r#""failed to make requestVote RPC" target="{Voter b keys-1.keys:8201}" error="EOF""#;

    fn vault(lines: &[(&str, &str)]) -> String {
        let lines: Vec<String> = lines
            .iter()
            .map(|(time, message)| format!("I {time} {message}"))
            .collect();
        log(
            "keys-0",
            &lines.iter().map(String::as_str).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn one_round_is_only_an_election() {
        let one_round = [("10:00:00", CAMPAIGNS), ("10:00:00", ASKS_IN_VAIN)];
        assert_silent(&RULE, &vault(&one_round));
        assert_fires(
            &RULE,
            &vault(&[one_round[0], one_round[1], ("10:00:08", CAMPAIGNS)]),
            "error certain: Vault has no quorum to elect a leader: keys-1 does not answer",
        );
    }

    #[test]
    fn a_slow_first_start_is_no_fault() {
        let slow = [
            ("10:00:00", CAMPAIGNS),
            ("10:00:00", ASKS_IN_VAIN),
            ("10:00:50", CAMPAIGNS),
        ];
        for end in [
            ("10:00:51", "entering leader state"),
            ("10:00:51", "entering follower state"),
            ("10:09:00", "revoked a token"),
        ] {
            assert_silent(&RULE, &vault(&[slow[0], slow[1], slow[2], end]));
        }
    }

    #[test]
    fn an_outage_that_is_over_is_told_in_the_past() {
        let text = vault(&[
            ("10:00:00", "entering leader state"),
            (
                "10:05:00",
                "failed to contact quorum of nodes, stepping down",
            ),
            ("10:05:05", CAMPAIGNS),
            ("10:05:05", ASKS_IN_VAIN),
            ("10:05:50", CAMPAIGNS),
            ("10:05:51", "entering leader state"),
        ]);
        assert_fires(
            &RULE,
            &text,
            "warning certain: Vault had no quorum for 46 s: keys-1 did not answer",
        );
    }

    #[test]
    fn a_member_that_is_cut_off_does_not_depose_a_leader_that_goes_on() {
        let wins =
            r#"I 09:00:00 "entering leader state" leader="Node at keys-1.keys:8201 [Leader]""#;
        let leader = log("keys-1", &[wins, "I 10:20:00 revoked a token"]);
        let times_out =
            r#""heartbeat timeout reached, starting election" last-leader-addr="keys-1.keys:8201""#;
        let cut_off = vault(&[
            ("10:00:00", times_out),
            ("10:00:00", ASKS_IN_VAIN),
            ("10:00:08", CAMPAIGNS),
        ]);
        let found = tables(&(leader + &cut_off)).findings;
        let titles: Vec<&str> = found.iter().map(|finding| &*finding.title).collect();
        assert_eq!(
            titles,
            ["keys-0 cannot find the leader of Vault: keys-1 does not answer"]
        );
    }

    #[test]
    fn one_line_is_enough_where_a_kraft_candidate_has_counted_many_rounds() {
        let after = |rounds: u32| {
            let state =
                |round| format!("CandidateState(localId=1, epoch={round}, retries={round})");
            let line = format!(
                "I 10:00:00 [RaftManager id=1] Completed transition to {} from {}",
                state(rounds + 1),
                state(rounds)
            );
            log("queue-1", &[&line])
        };
        assert_silent(&RULE, &after(2));
        assert_fires(
            &RULE,
            &after(12),
            "error certain: KRaft has no quorum to elect a leader: 12 rounds of voting in a row have failed",
        );
    }
}
