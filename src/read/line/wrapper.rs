//! What kubectl, runtimes, the journal and other tools put in front of a line.

use super::level::level_named;
use super::{Format, Head, Wrappers, labels};
use crate::k8s::names::{is_name_byte, looks_like_pod};
use crate::model::{SECOND, Stamp};
use crate::read::cursor::{Cursor, as_text, is_blank};
use crate::read::{simd, stamp};

/// A pod's name has at most 253 bytes, and a container's 63.
const LONGEST_PREFIX: usize = 320;

/// What may share a date's brackets, as a level and a thread's name do.
const LONGEST_DATE_SUFFIX: usize = 40;

/// Takes the outermost wrapper off. Returns whether there was one.
#[inline]
pub(super) fn peel<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> bool {
    let first = match at.peek() {
        None | Some(b' ' | b'\t') => return false,
        Some(first) => first,
    };
    if first == b'[' {
        return at.attempt(|at| kubectl_prefix(at, head)).is_some()
            || at.attempt(|at| bracketed(at, head)).is_some()
            || at.attempt(|at| pid_and_date(at, head)).is_some();
    }
    if at.attempt(|at| dated(at, head)).is_some() {
        return true;
    }
    let is_outermost = is_outermost(head);
    let is_peeled = match first {
        b'1'..=b'9' if at.attempt(|at| redis_handler(at, head)).is_some() => true,
        b'A'..=b'Z' => at.attempt(|at| logrus_terminal(at, head)).is_some(),
        _ => is_outermost && at.attempt(|at| stern(at, head)).is_some(),
    };
    is_peeled
        || is_outermost && head.writer.file.is_empty() && at.attempt(|at| grep(at, head)).is_some()
}

/// Whether a prefix of names can still come. None stands after a stamp or another such prefix.
#[inline]
fn is_outermost(head: &Head) -> bool {
    head.stamp.is_none() && head.writer.pod.is_empty()
}

/// `[pod/api-0/app] `
#[inline]
fn kubectl_prefix<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    at.expect(b"[pod/")?;
    let length = simd::find(at.rest, 0, |bytes| bytes.are(b']'));
    if length >= at.rest.len().min(LONGEST_PREFIX) {
        return None;
    }
    let inside = at.take(length);
    let slash = inside.iter().rposition(|&byte| byte == b'/')?;
    at.take(1);
    at.eat(b" ");
    head.writer.pod = &inside[..slash];
    head.writer.container = &inside[slash + 1..];
    head.wrappers.add(Wrappers::PREFIX);
    Some(())
}

/// dmesg's `[12345.678901] `, any date in brackets, or kubetail's `[pod container] `.
fn bracketed<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    at.take(1);
    at.skip_blanks();
    // `dmesg -T` begins with the weekday. So does Apache, which adds a fraction to the seconds.
    let is_kernel =
        at.peek()?.is_ascii_uppercase() && at.rest.get("Fri Mar 01 10:02:11".len()) != Some(&b'.');
    let has_t = at.rest.get(10) == Some(&b'T');
    let Some(stamp) = stamp::any_date(at).or_else(|| at.attempt(stamp::uptime)) else {
        return kubetail(at, head);
    };
    // A level may share the brackets: `[2024-03-01 10:02:11,123: ERROR/MainProcess]`.
    let inside = at.take_while(|byte| byte != b']');
    if inside.len() >= LONGEST_DATE_SUFFIX {
        return None;
    }
    at.expect(b"]")?;
    at.eat(b" ");
    // Jenkins stamps whatever a job prints in this way, and Envoy its quoted requests.
    let is_jobs = has_t && head.stamp.is_none() && inside.is_empty() && at.peek() != Some(b'"');
    head.add_stamp(stamp);
    head.level = inside
        .split(|byte| !byte.is_ascii_alphabetic())
        .find_map(level_named)
        .unwrap_or(head.level);
    if is_kernel || matches!(stamp, Stamp::Uptime(_)) {
        head.wrappers.add(Wrappers::DMESG);
    } else if is_jobs {
        head.wrappers.add(Wrappers::TIMESTAMP);
    } else {
        head.format = Format::Plain;
    }
    Some(())
}

/// NATS's `[7] 2024/03/01 10:02:11.123456 `, or Nest's `[Nest] 7  - 03/01/2024, 10:02:11 AM `.
fn pid_and_date(at: &mut Cursor, head: &mut Head) -> Option<()> {
    let is_nest = at.eat(b"[Nest] ");
    if !is_nest {
        at.expect(b"[")?;
    }
    let pid = at.number(9)?;
    at.skip_blanks();
    at.expect(if is_nest { b"- " } else { b"] " })?;
    let stamp = stamp::any_date(at)?;
    at.blanks()?;
    head.add_stamp(stamp);
    head.format = Format::Plain;
    if head.pid == 0 {
        head.pid = pid as u32;
    }
    Some(())
}

/// `api-0 app] `, after the opening bracket.
fn kubetail<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    let pod = at.take_while(is_name_byte);
    if !is_outermost(head) || !looks_like_pod(as_text(pod)) {
        return None;
    }
    at.eat_one_of(b" /");
    let container = at.take_while(is_name_byte);
    at.expect(b"] ")?;
    head.writer.pod = pod;
    head.writer.container = container;
    head.wrappers.add(Wrappers::STERN);
    Some(())
}

/// A date, and what CRI or the journal adds after it.
#[inline]
fn dated<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    // etcd 3.4 glues its logger's name to the date.
    at.eat(b"raft");
    if at.rest.get(13) == Some(&b'\t') {
        at.attempt(grafana_millis);
    }
    let has_aws_date = at.rest.get(26..33) == Some(b"+00:00 ");
    let is_bare_number = at
        .rest
        .get(..10)
        .is_some_and(|start| start.iter().all(u8::is_ascii_digit));
    let has_t = at.rest.get(10) == Some(&b'T');
    let stamp = stamp::any_date(at).or_else(|| at.attempt(short_stern_date))?;
    at.eat_one_of(b":,");
    // A date on its own line is part of a ticket, unless kubectl put it before an empty line.
    if !(has_t && at.rest.is_empty()) {
        at.eat_one_of(b" \t")?;
    }
    if matches!(at.peek(), Some(b's')) && at.attempt(|at| cri_tag(at, head)).is_some() {
        head.wrappers.add(Wrappers::CRI);
    } else if at.peek().is_some_and(|first| first.is_ascii_alphanumeric())
        && at.attempt(|at| journal(at, head)).is_some()
    {
        head.wrappers.add(Wrappers::JOURNAL);
    } else if is_bare_number && !starts_with_level(*at) {
        return None;
    } else if head.stamp.is_none() {
        if at.peek() == Some(b'{') {
            at.attempt(|at| labels::logcli(at, head));
        } else if has_aws_date {
            at.attempt(|at| labels::log_stream(at, head));
        } else {
            at.attempt(gitlab_tag);
        }
        head.wrappers.add(Wrappers::TIMESTAMP);
    } else {
        head.format = Format::Plain;
    }
    head.add_stamp(stamp);
    Some(())
}

/// Grafana's text download gives each time twice: `1709287331123⇥2024-03-01T10:02:11.123Z⇥`.
fn grafana_millis(at: &mut Cursor) -> Option<()> {
    at.digits(13)?;
    at.expect(b"\t")?;
    let mut rest = *at;
    stamp::numeric_date(&mut rest)?;
    Some(())
}

fn starts_with_level(mut at: Cursor) -> bool {
    at.skip_blanks();
    level_named(at.word()).is_some()
}

/// `03-01 10:02:11`
fn short_stern_date(at: &mut Cursor) -> Option<Stamp> {
    let month = at.digits(2)?;
    at.expect(b"-")?;
    let day = at.digits(2)?;
    at.expect(b" ")?;
    stamp::yearless(month, day, stamp::time_of_day(at)?)
}

/// `stderr F `
fn cri_tag(at: &mut Cursor, head: &mut Head) -> Option<()> {
    let is_stderr = at.eat(b"stderr ");
    if !is_stderr {
        at.expect(b"stdout ")?;
    }
    let partial = match at.word() {
        [b'F'] | [b'F', b':', ..] => false,
        [b'P'] | [b'P', b':', ..] => true,
        _ => return None,
    };
    at.eat(b" ");
    head.partial = partial;
    head.is_stderr = is_stderr;
    Some(())
}

/// A GitLab job's stream: `01O `, `01E ` or `00O+`.
#[inline]
fn gitlab_tag(at: &mut Cursor) -> Option<()> {
    at.digits(2)?;
    at.eat_one_of(b"OE")?;
    if !at.rest.is_empty() {
        at.eat_one_of(b" +")?;
    }
    Some(())
}

/// `w1 kubelet[812]: `, or `w1 kernel: `.
#[inline]
fn journal<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    let is_host_byte =
        |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
    let host = at.take_while(is_host_byte);
    at.expect(b" ")?;
    let unit =
        at.take_while(|byte| is_host_byte(byte) || matches!(byte, b'@' | b'/' | b'(' | b')'));
    let pid = at.attempt(|at| {
        at.expect(b"[")?;
        let pid = at.number(9)?;
        at.expect(b"]")?;
        Some(pid)
    });
    at.expect(b":")?;
    let is_known_unit = matches!(
        unit,
        b"kernel" | b"kubelet" | b"systemd" | b"containerd" | b"dockerd" | b"k3s"
    );
    if pid.is_none() && !is_known_unit || level_named(host).is_some() {
        return None;
    }
    at.eat(b" ");
    head.writer.host = host;
    head.writer.unit = unit;
    head.pid = pid.unwrap_or(0) as u32;
    Some(())
}

/// `INFO[0042] ` counts seconds since the process began. CI logs use `INFO[2024-03-01T10:02:11Z] `.
fn logrus_terminal(at: &mut Cursor, head: &mut Head) -> Option<()> {
    let level = level_named(at.take(4))?;
    at.expect(b"[")?;
    let stamp = stamp::any_date(at).or_else(|| Some(Stamp::Uptime(at.number(9)? * SECOND)))?;
    at.expect(b"]")?;
    at.skip_blanks();
    head.add_stamp(stamp);
    head.level = level;
    head.format = Format::Plain;
    Some(())
}

/// `1:signal-handler (1709287331) `
fn redis_handler(at: &mut Cursor, head: &mut Head) -> Option<()> {
    at.number(9)?;
    at.expect(b":signal-handler (")?;
    let seconds = at.number(10)?;
    at.expect(b") ")?;
    head.add_stamp(Stamp::Exact(seconds * SECOND));
    head.format = Format::Plain;
    Some(())
}

/// Whether a line with a stamp of its own starts here. Bare words are a prefix only in front of one.
fn starts_stamped_line(mut at: Cursor) -> bool {
    if at.peek().is_none_or(is_blank) {
        return false;
    }
    let mut head = Head::default();
    if at.attempt(|at| pid_and_date(at, &mut head)).is_some() {
        return true;
    }
    at.eat(b"[");
    super::read_format(at, &mut head).is_some()
        || dated(&mut at, &mut head).is_some()
        || logrus_terminal(&mut at, &mut head).is_some()
}

/// stern's and k9s's `[namespace] pod [container] `.
fn stern<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    let mut words: [&[u8]; 3] = [&[]; 3];
    for count in 1..=words.len() {
        words[count - 1] = Some(at.take_while(is_name_byte)).filter(|word| !word.is_empty())?;
        if !at.eat(b":") {
            at.blanks()?;
        }
        let [namespace, pod, container] = if count == 3 {
            words
        } else {
            [&[], words[0], words[1]]
        };
        // Every pod's name has a dash, and few of the words that begin a sentence have.
        if pod.contains(&b'-') && starts_stamped_line(*at) {
            if !looks_like_pod(as_text(pod)) {
                return None;
            }
            head.writer.namespace = namespace;
            head.writer.pod = pod;
            head.writer.container = container;
            head.wrappers.add(Wrappers::STERN);
            return Some(());
        }
    }
    None
}

/// grep's `file:`, `file:12:` and `12:`, and Redis's `1:M `.
fn grep<'a>(at: &mut Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    let file = at.take(simd::find(at.rest, 0, |bytes| {
        bytes.are(b':') | bytes.are_blanks()
    }));
    at.expect(b":")?;
    at.attempt(|at| at.number(9).and_then(|_| at.expect(b":")));
    let is_number = file.iter().all(u8::is_ascii_digit);
    let is_redis = is_number
        && at
            .attempt(|at| at.eat_one_of(b"MSCX").and_then(|_| at.expect(b" ")))
            .is_some();
    if file.is_empty() || !at.rest.starts_with(b"[pod/") && !starts_stamped_line(*at) {
        return None;
    }
    if !is_redis {
        head.writer.file = if is_number { &[] } else { file };
        head.wrappers.add(Wrappers::GREP);
    }
    Some(())
}
